import type { Market } from "../data/market.js";
import { type CompareOptions, compareShape } from "../research/compare.js";
import { readCashFlows } from "../research/read-cash-flows.js";
import { marketFromFlags } from "./market-from-flags.js";
import { printLog, showProgress } from "./progress.js";
import type { RunFlags } from "./run-flags.js";

/** The options of `compare` that a command's run flags ask for, with progress and the log on stderr. */
export async function optionsFromFlags(flags: RunFlags, market?: Market): Promise<CompareOptions> {
  const { contribution, dateOrder, decimalMark, encoding } = flags;
  const given = Object.entries(flags).filter(([name]) => Object.hasOwn(compareShape, name));
  return {
    ...Object.fromEntries(given),
    contribution:
      typeof contribution === "string"
        ? await readCashFlows(contribution, { dateOrder, decimalMark, encoding })
        : contribution,
    market: market ?? (await marketFromFlags(flags)),
    onProgress: process.stderr.isTTY ? showProgress : undefined,
    onLog: printLog,
  };
}
