import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import type { Day } from "../day.js";
import type { SymbolOutcome } from "./outcome.js";
import {
  EARLIEST_DAY,
  type Item,
  inOrder,
  listItems,
  parseRange,
  type YahooOptions,
  yahooOptions,
  yahooSource,
} from "./request.js";
import type { YahooFolder } from "./yahoo-folder.js";

export interface FetchYahooOptions extends YahooOptions {
  /** As Yahoo spells them. With neither these nor `series`, all that were fetched before. */
  readonly symbols?: readonly string[];
  /** The data folder to write or update. */
  readonly out: string;
}

export interface FetchYahooResult {
  /** The symbols and then the series, in the order given, and then the exchange rates that they needed. */
  readonly outcomes: readonly SymbolOutcome[];
  /** What to know about the folder as a whole. */
  readonly notes: readonly string[];
}

type Prepared = Parameters<YahooFolder["save"]>;

/** Writes or updates a data folder from Yahoo. A symbol that fails is reported, and does not stop the others. */
export async function fetchYahoo(options: FetchYahooOptions): Promise<FetchYahooResult> {
  const settings = parseOptions("fetchYahoo", { ...yahooOptions, out: z.string().min(1) }, options);
  const range = parseRange(settings);
  const folder = await (await import("./yahoo-folder.js")).YahooFolder.open(settings.out, settings.currency);
  const named = listItems(settings.symbols, settings.series);
  const items = named.length > 0 ? named : folder.fetched.map(({ symbol, role }) => ({ symbol, role }));
  if (items.length === 0) {
    throw new InputError(
      `Name the symbols to fetch, such as AAPL: ${settings.out} has none from an earlier fetch.`,
    );
  }

  const source = yahooSource(settings);
  const prepare = async (item: Item, first?: Day): Promise<Prepared> => {
    const stored = await folder.read(item);
    const storedFrom = stored.bars[0]?.day ?? range.from;
    const from = first ?? (settings.from === undefined ? storedFrom : Math.min(range.from, storedFrom));
    return [item, stored, await source(item, from), { from, to: range.to }];
  };
  const save = (item: Item, prepared: Prepared | InputError): SymbolOutcome =>
    prepared instanceof InputError
      ? { ...item, status: "failed", error: prepared.message }
      : folder.save(...prepared);

  const outcomes: SymbolOutcome[] = [];
  const rates = new Map<string, SymbolOutcome>();
  for await (const [item, prepared] of inOrder(items, prepare, settings.onProgress)) {
    const needed = prepared instanceof InputError ? [] : folder.ratesFor(item, prepared[2]);
    const missing = needed.filter(({ symbol }) => !rates.has(symbol));
    for await (const [rate, fetched] of inOrder(missing, (next) => prepare(next, EARLIEST_DAY)))
      rates.set(rate.symbol, save(rate, fetched));
    const asRate = item.role === "series" ? rates.get(item.symbol) : undefined;
    outcomes.push(asRate ?? save(item, prepared));
  }
  for (const { symbol, role } of items) if (role === "series") rates.delete(symbol);
  return { outcomes: [...outcomes, ...rates.values()], notes: folder.close() };
}
