import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import type { SymbolOutcome } from "./outcome.js";
import {
  type Item,
  inOrder,
  listItems,
  parseRange,
  type YahooOptions,
  yahooOptions,
  yahooSource,
} from "./request.js";

export interface FetchYahooOptions extends YahooOptions {
  /** As Yahoo spells them, all in one currency. With neither these nor `series`, all that were fetched before. */
  readonly symbols?: readonly string[];
  /** The data folder to write or update. */
  readonly out: string;
}

export interface FetchYahooResult {
  /** The symbols and then the series, in the order given. */
  readonly outcomes: readonly SymbolOutcome[];
  /** What to know about the folder as a whole. */
  readonly notes: readonly string[];
}

/** Writes or updates a data folder from Yahoo. A symbol that fails is reported, and does not stop the others. */
export async function fetchYahoo(options: FetchYahooOptions): Promise<FetchYahooResult> {
  const settings = parseOptions("fetchYahoo", { ...yahooOptions, out: z.string().min(1) }, options);
  const range = parseRange(settings);
  const { YahooFolder } = await import("./yahoo-folder.js");
  const folder = await YahooFolder.open(settings.out);
  const named = listItems(settings.symbols, settings.series);
  const items = named.length > 0 ? named : folder.fetched.map(({ symbol, role }) => ({ symbol, role }));
  if (items.length === 0) {
    throw new InputError(
      `Name the symbols to fetch, such as AAPL: ${settings.out} has none from an earlier fetch.`,
    );
  }

  const source = yahooSource(settings);
  const prepare = async (item: Item): Promise<Parameters<typeof folder.save>> => {
    const stored = await folder.read(item);
    const storedFrom = stored.bars[0]?.day ?? range.from;
    const from = settings.from === undefined ? storedFrom : Math.min(range.from, storedFrom);
    return [item, stored, await source(item, from), { from, to: range.to }];
  };
  const outcomes: SymbolOutcome[] = [];
  for await (const [item, prepared] of inOrder(items, prepare, settings.onProgress)) {
    outcomes.push(
      prepared instanceof InputError
        ? { ...item, status: "failed", error: prepared.message }
        : folder.save(...prepared),
    );
  }
  return { outcomes, notes: folder.close() };
}
