import { readsAsDate } from "../files/date.js";
import { DATE_HEADINGS, SYMBOL_HEADINGS } from "../files/header.js";
import type { Table } from "../files/table.js";

/** The headings that vendors and tools give each column of prices. A new vendor is a new heading here. */
export const PRICE_COLUMNS = {
  date: [...DATE_HEADINGS, "__index_level_0__"],
  time: ["time"],
  symbol: [...SYMBOL_HEADINGS, "name"],
  adjustedClose: [/^adj(usted)?clos(e|ing)(price)?$/, /^closeadj(usted)?$/, "adjusted"],
  adjustedOpen: [/^adj(usted)?open$/],
  adjustedHigh: [/^adj(usted)?high$/],
  adjustedLow: [/^adj(usted)?low$/],
  /** Yesterday's close, as the exchange restates it for today's split or dividend. */
  restatedClose: ["pre_close"],
  close: [
    ...["close", "close/last", "收盘", "收盘价", "px_last", /^clos(e|ed|ing)pri[cz]e$/, "last price", "last"],
    ...["price", "value", "net asset value", "schlusskurs", "schluss", "cierre", "clôture", "zamkniecie"],
  ],
  open: ["open", "开盘", "开盘价", "px_open", /^open(ing)?price$/, "eröffnung", "apertura", "otwarcie"],
  high: ["high", "最高", "最高价", "px_high", "high price", "hoch", "najwyzszy"],
  low: ["low", "最低", "最低价", "px_low", "low price", "tief", "najnizszy"],
  volume: ["volume", "vol", "成交量", "px_volume", "shares traded", "volumen", "wolumen", "tickvol"],
  tradedValue: ["成交额"],
  dividend: ["dividend", "dividends", "dividend amount", "div cash", "ex-dividend", "cash dividend"],
  split: ["split", "splits", "stock splits", "split coefficient", "split factor", "split ratio"],
  available: ["available", "available on", "release date"],
} as const;

export type PriceColumn = keyof typeof PRICE_COLUMNS;
export type PriceTable = Table<PriceColumn>;

export const NUMBER_COLUMNS = [
  ...["open", "high", "low", "close", "volume", "adjustedClose"],
  ...["restatedClose", "tradedValue", "dividend", "split"],
] as const;

export type NumberColumn = (typeof NUMBER_COLUMNS)[number];

/** pandas puts the level's name above the dates, and a row of tickers beside it may look like headings too. */
export function twoLevelHeader([corner, ...fields]: readonly string[]): string[] | undefined {
  const isField = (cell: string): boolean => /^(adj )?close$/i.test(cell);
  const hasDate = fields.some((cell) => /date|time/i.test(cell));
  return /^(price|attributes)$/i.test(corner) && fields.some(isField) && !hasDate
    ? ["Date", ...fields]
    : undefined;
}

/** MetaTrader and Lean write no header: a date, perhaps a time, then open, high, low, close and volume. */
export function impliedPriceHeader(cells: readonly string[]): string[] | undefined {
  if (!readsAsDate(cells[0])) return undefined;
  if (cells.length === 2) return ["date", "close"];
  const headings = [
    "date",
    ...(cells[1]?.includes(":") ? ["time"] : []),
    "open",
    "high",
    "low",
    "close",
    "volume",
  ];
  const spare = headings.length - cells.length;
  return spare === 0 || spare === 1 ? headings.slice(0, cells.length) : undefined;
}
