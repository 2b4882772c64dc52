import { CURRENCY_HEADINGS } from "../currency/stated.js";
import { DIVIDEND_HEADINGS, SPLIT_HEADINGS } from "../files/action-files.js";
import { readsAsDate } from "../files/date.js";
import { DATE_HEADINGS, type NamedColumns, SYMBOL_HEADINGS } from "../files/header.js";
import { AVAILABLE_HEADINGS } from "../files/publication.js";
import type { Table } from "../files/table.js";

/** The common headings of each column of prices. For any other, the user names the column. */
export const PRICE_COLUMNS = {
  date: [...DATE_HEADINGS, "__index_level_0__"],
  time: ["time"],
  symbol: [...SYMBOL_HEADINGS, "name"],
  adjustedClose: [/^adj(usted)?clos(e|ing)(price)?$/, /^closeadj(usted)?$/, "adjusted"],
  adjustedOpen: [/^adj(usted)?open$/],
  adjustedHigh: [/^adj(usted)?high$/],
  adjustedLow: [/^adj(usted)?low$/],
  /** The adjusted close ÷ the close, as Tushare gives it. */
  adjustmentFactor: ["adj_factor"],
  /** Yesterday's close, as the exchange restates it for today's split or dividend. */
  restatedClose: ["pre_close"],
  close: [
    ...["close", "close/last", "收盘", "收盘价", "px_last", /^clos(e|ed|ing)pri[cz]e$/, "last price", "last"],
    ...["price", "value", "net asset value", "schlusskurs", "schluss", "cierre", "clôture", "zamkniecie"],
    ...["fechamento", "último", "dernier", "zuletzt", "終値", "종가"],
  ],
  open: [
    ...["open", "开盘", "开盘价", "px_open", /^open(ing)?price$/, "eröffnung", "apertura", "otwarcie"],
    ...["abertura", "ouverture", "始値", "시가"],
  ],
  high: [
    "high",
    "最高",
    "最高价",
    "px_high",
    "high price",
    "hoch",
    "najwyzszy",
    /^máxim[ao]$/,
    "plus haut",
    "高値",
    "고가",
  ],
  low: [
    "low",
    "最低",
    "最低价",
    "px_low",
    "low price",
    "tief",
    "najnizszy",
    /^mínim[ao]$/,
    "plus bas",
    "安値",
    "저가",
  ],
  /** A coin's volume in money, where a file also has it in coins. */
  quoteVolume: [/^volume(usd[tc]?|eur|gbp|jpy|to)$/, /^quote(asset)?volume$/],
  volume: [
    ...[
      "volume",
      "vol",
      "成交量",
      "px_volume",
      "shares traded",
      "volumen",
      "wolumen",
      "tickvol",
      "出来高",
      "거래량",
    ],
    ...["total volume", "no. of shares", /^tot(al)?tr(d|aded?)q(ty|uantity)$/, /^volume(?!ma$)[a-z]{3,5}$/],
  ],
  tradedValue: ["成交额", "amount"],
  dividend: DIVIDEND_HEADINGS,
  capitalGains: ["capital gains"],
  split: SPLIT_HEADINGS,
  currency: CURRENCY_HEADINGS,
  available: AVAILABLE_HEADINGS,
} as const;

/** The layout that `data fetch` writes, whose prices are as traded. */
export const FETCHED_HEADER = [
  "date",
  "symbol",
  "open",
  "high",
  "low",
  "close",
  "volume",
  "dividend",
  "split",
];

export type PriceColumn = keyof typeof PRICE_COLUMNS;
export type PriceTable = Table<PriceColumn>;

export const NUMBER_COLUMNS = [
  ...["open", "high", "low", "close", "volume", "adjustedClose"],
  ...["adjustmentFactor", "restatedClose", "quoteVolume", "tradedValue", "dividend", "capitalGains", "split"],
] as const;

export type NumberColumn = (typeof NUMBER_COLUMNS)[number];

/** With no heading for a close, a table's columns are taken for symbols. */
export function hasWideHeader(table: PriceTable): boolean {
  return !table.has("close") && !table.has("adjustedClose");
}

/** pandas puts the level's name above the dates, and a row of tickers beside it may look like headings too. */
export function twoLevelHeader([corner, ...fields]: readonly string[]): string[] | undefined {
  const isField = (cell: string): boolean => /^(adj )?close$/i.test(cell);
  const hasDate = fields.some((cell) => /date|time/i.test(cell));
  return /^(price|attributes)$/i.test(corner) && fields.some(isField) && !hasDate
    ? ["Date", ...fields]
    : undefined;
}

/**
 * For a file with no known heading. MetaTrader, Binance and Lean write no header: a date, perhaps a time, then
 * open, high, low, close and volume. Other columns are known by their numbers, as all are once the user names one so.
 */
export function impliedPriceHeader(
  cells: readonly string[],
  above: readonly string[],
  named: NamedColumns = [],
): readonly string[] | undefined {
  if (!readsAsDate(cells[0])) return undefined;
  const isHeader =
    above.length === cells.length && above.slice(1).every((cell) => cell !== "") && !readsAsDate(above[0]);
  if (isHeader && cells.length > 1) return above;
  const numbers = cells.map((_, column) => String(column + 1));
  if (named.some(([, heading]) => numbers.includes(heading))) return numbers;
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
  if (cells.length < headings.length - 1) return cells.length > 2 ? numbers : undefined;
  return numbers.map((number, column) => headings[column] ?? number);
}
