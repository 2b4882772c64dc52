import { InputError } from "../core/errors.js";
import { parseDay } from "../data/day.js";
import { formatAttribution } from "../report/attribution-table.js";
import { SIMULATED } from "../report/wording.js";
import { compare } from "../research/compare.js";
import { loadStrategy } from "../research/strategy-file.js";
import { optionsFromFlags } from "./from-flags.js";
import { print, printJson } from "./print.js";
import type { RunFlags } from "./run-flags.js";

export async function explain(
  file: string,
  flags: RunFlags & { readonly date?: string; readonly all?: boolean },
): Promise<void> {
  const { date = flags.to } = flags;
  if (date !== undefined) parseDay(date, "--date");
  const strategy = await loadStrategy(file);
  const to = flags.to !== undefined && flags.to < (date ?? "") ? flags.to : date;
  const { portfolios, simulated } = await compare(strategy, { ...(await optionsFromFlags(flags)), to });
  const [{ name, attributions }] = portfolios;
  const attribution = attributions.at(-1);
  if (!attribution) {
    throw new InputError(
      `${name} has no rebalance to explain. That takes a BlackLitterman portfolio with symbols to trade.`,
    );
  }
  if (flags.json) printJson({ ...attribution, simulated });
  else print(`${simulated ? `${SIMULATED}\n` : ""}${formatAttribution(attribution, flags.all)}`);
}
