import { InputError } from "../../core/errors.js";
import { CURRENCY_HEADINGS, readCurrencies } from "../currency/stated.js";
import type { Membership, Snapshot } from "../market.js";
import type { ExchangeClock } from "./conventions.js";
import { dataRange } from "./dated-rows.js";
import { DATE_HEADINGS, SYMBOL_HEADINGS } from "./header.js";
import { isMissing } from "./number.js";
import { AVAILABLE_HEADINGS, findPublication, publicationDays } from "./publication.js";
import { type ReadOptions, readTable } from "./read-table.js";
import { requireSymbols } from "./symbols.js";

const SECURITY_COLUMNS = {
  date: DATE_HEADINGS,
  symbol: SYMBOL_HEADINGS,
  sector: ["sector", "gics sector", "industry"],
  marketCap: [
    "market_cap",
    /^marketcapitali[sz]ation$/,
    /^marketcap(usd|eur|gbp)$/,
    "mkt cap",
    "mcap",
    "cap",
    "market value",
  ],
  estimated: ["estimated"],
  currency: CURRENCY_HEADINGS,
  available: AVAILABLE_HEADINGS,
};

const MEMBERSHIP_COLUMNS = {
  symbol: SYMBOL_HEADINGS,
  start: ["start", "start date", "from", "added", "date added", "joined"],
  end: ["end", "end date", "to", "thru", "until", "removed", "date removed", "left"],
};

/** Before any bar. */
const UNDATED = -100_000;

const UNITS: readonly [RegExp, number][] = [
  [/\b(k|thousands?|000s?)\b/i, 1e3],
  [/\b(m|mm|mn|mio|millions?)\b/i, 1e6],
  [/\b(b|bn|billions?)\b/i, 1e9],
];

const CAP_CURRENCIES: readonly [RegExp, string][] = [
  [/usd|US\$/i, "USD"],
  [/eur|€/i, "EUR"],
  [/gbp|£/i, "GBP"],
];

/** Sectors may go undated. A cap may not, since today's cap in the past would be look-ahead. */
export async function readSnapshots(file: string, options: ReadOptions & ExchangeClock): Promise<Snapshot[]> {
  const whole = await readTable(file, {
    ...options,
    onTable: undefined,
    columns: SECURITY_COLUMNS,
    required: ["symbol"],
  });
  const table = whole.has("date") ? whole.slice(0, dataRange(whole, whole.indexOf("date"))[1]) : whole;
  if (!table.has("sector") && !table.has("marketCap") && !table.has("currency")) {
    throw new InputError(`${file} has no column named "sector", "market_cap" or "currency". It needs one.`);
  }
  const days = table.has("date") ? table.days("date") : undefined;
  const publication = days && findPublication(table, table.indexOf("date")).column;
  const published = publication === undefined ? undefined : publicationDays(table, publication, options);
  options.onTable?.(table, publication === undefined ? [] : [publication]);
  const sectors = table.has("sector") ? table.texts("sector") : undefined;
  const caps = table.has("marketCap") ? table.numbers("marketCap") : undefined;
  const estimates = table.has("estimated") ? table.texts("estimated") : undefined;
  const capHeading = caps ? table.header.cells[table.indexOf("marketCap")] : "";
  const currencies = readCurrencies(table);
  const capCurrency = CAP_CURRENCIES.find(([pattern]) => pattern.test(capHeading))?.[1];
  const unit = UNITS.find(([pattern]) => pattern.test(capHeading))?.[1] ?? 1;
  return requireSymbols(table).map((symbol, row) => {
    const day = days?.[row] ?? NaN;
    const cap = (caps?.[row] ?? NaN) * unit;
    if (cap < 0) throw table.cellError(row, "marketCap", "is below zero. Correct it, or leave it blank.");
    if (cap > 0 && Number.isNaN(day)) {
      throw table.error(
        row,
        `the market cap of ${symbol} has no date. Give the day on which it was known in a "date" column.`,
      );
    }
    return {
      symbol,
      day: Number.isNaN(day) ? UNDATED : day,
      knownOn: published && published[row] > day ? published[row] : undefined,
      sector: sectors && !isMissing(sectors[row]) ? sectors[row] : undefined,
      marketCap: cap > 0 ? cap : undefined,
      estimated: /^(true|yes|1)$/i.test(estimates?.[row] ?? "") || undefined,
      currency: currencies[row],
      capCurrency,
    };
  });
}

export async function readMembership(file: string, options: ReadOptions): Promise<Membership[]> {
  const table = await readTable(file, {
    ...options,
    columns: MEMBERSHIP_COLUMNS,
    required: ["symbol", "start", "end"],
  });
  const starts = table.days("start");
  const ends = table.days("end");
  return requireSymbols(table).map((symbol, row) => {
    if (ends[row] < starts[row])
      throw table.cellError(row, "end", "is before the start. Correct one of them.");
    return {
      symbol,
      start: Number.isNaN(starts[row]) ? -Infinity : starts[row],
      end: Number.isNaN(ends[row]) ? Infinity : ends[row],
    };
  });
}
