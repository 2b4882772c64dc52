import { InputError } from "../../core/errors.js";
import { count, parseOptions } from "../../core/options.js";
import type { Market } from "../market.js";
import { marketFromReading } from "../market-from-reading.js";
import { readData } from "../read-data.js";
import { type CachedDownload, cachedDownload } from "./download-cache.js";
import { priceCurrency, ratesFor } from "./exchange-rates.js";
import { cachedFolder } from "./folder-cache.js";
import { notesOn } from "./outcome.js";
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

export interface LoadYahooOptions extends YahooOptions {
  /** As Yahoo spells them. */
  readonly symbols: readonly string[];
  /** The least history to bring before `from`, where Yahoo has it. Default 1,600. */
  readonly warmUpBars?: number;
}

/** Enough for an exchange with 235 trading days a year, and for a closure of some weeks. */
const DAYS_A_BAR = 365 / 235;
const SPARE_DAYS = 30;

/**
 * A market from Yahoo, through the user's cache. It holds the symbols and dates asked for, whatever else the
 * cache has. A symbol that cannot be had is an error, because a run without it would be another run.
 */
export async function loadYahoo(options: LoadYahooOptions): Promise<Market> {
  const settings = parseOptions(
    "loadYahoo",
    { ...yahooOptions, warmUpBars: count(0).default(1600) },
    options,
  );
  if (settings.symbols.length === 0)
    throw new InputError("Name the symbols to take from Yahoo, such as AAPL.");
  const { from, to } = parseRange(settings);
  const warmUpDays = settings.warmUpBars && Math.ceil(settings.warmUpBars * DAYS_A_BAR) + SPARE_DAYS;
  const range = { from: Math.max(from - warmUpDays, EARLIEST_DAY), to };

  const source = yahooSource(settings);
  const items = listItems(settings.symbols, settings.series);
  const downloads = new Map<Item, CachedDownload>();
  const failures: string[] = [];
  const outcomes = inOrder(items, (item) => cachedDownload(item, range, source), settings.onProgress);
  for await (const [item, outcome] of outcomes) {
    if (outcome instanceof InputError) failures.push(`${item.symbol}: ${outcome.message}`);
    else downloads.set(item, outcome);
  }
  if (failures.length > 0) throw new InputError(failures.join("\n"));

  const currency = settings.currency ?? [...downloads.values()][0].currency;
  const needed = [...downloads].flatMap(([item, download]) =>
    ratesFor(priceCurrency(item, download), [currency]),
  );
  const rates = new Map<Item, CachedDownload>();
  for (const item of new Map(needed.map((rate) => [rate.symbol, rate])).values()) {
    const download = await cachedDownload(item, { from: range.from - SPARE_DAYS, to }, source).catch(
      (error: Error) => {
        throw new InputError(`The exchange rate ${item.symbol}: ${error.message}`);
      },
    );
    rates.set(item, download);
  }

  const notes = [...downloads].flatMap(([item, download]) =>
    notesOn(download).map((note) => `${item.symbol}: ${note}`),
  );
  // A stock that is halted on the last date has not been delisted, though the folder cannot show it.
  const tradesLater = new Set(
    [...downloads].filter(([, { bars }]) => bars[bars.length - 1].day > to).map(([{ symbol }]) => symbol),
  );
  const market = marketFromReading(
    await readData(await cachedFolder(new Map([...rates, ...downloads]), range, currency)),
    tradesLater,
  );
  return { ...market, notes: [...market.notes, ...notes] };
}
