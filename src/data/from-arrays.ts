import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions, positive } from "../core/options.js";
import { isList } from "../math/array-input.js";
import { buildMarket } from "./build-market.js";
import { DAY_MILLISECONDS, formatDay, parseDay, weekdaysFrom } from "./day.js";
import { type SymbolFields, symbolFieldsSchema, toFields } from "./fields/array-fields.js";
import type { Bars, CorporateAction, Market, Posts, Series, Snapshot } from "./market.js";

/** One symbol's columns, with an entry for each date. Where the close is NaN or has run out there is no bar. */
export interface SymbolArrays {
  readonly close: ArrayLike<number>;
  readonly open?: ArrayLike<number>;
  readonly high?: ArrayLike<number>;
  readonly low?: ArrayLike<number>;
  readonly volume?: ArrayLike<number>;
  /** Cash for each share; 0 for none. */
  readonly dividend?: ArrayLike<number>;
  /** New shares for each old one; 0 or 1 for none. */
  readonly split?: ArrayLike<number>;
  /** On its first bar. */
  readonly marketCap?: number;
  readonly sector?: string;
  readonly fields?: SymbolFields;
  /** Each is known at the close of its `date`. */
  readonly posts?: readonly { readonly date: string; readonly text?: string; readonly score?: number }[];
}

export interface ArrayMarketOptions {
  /** Ascending, as `YYYY-MM-DD`. Default: weekdays from 2020-01-01. */
  readonly dates?: readonly string[];
  /** A value for each date, seen by stages a day later. Over a NaN the last value carries forward. */
  readonly series?: Readonly<Record<string, ArrayLike<number>>>;
}

const list = z.custom<ArrayLike<number>>(isList, "must be an array of numbers");
const post = z.strictObject({
  date: z.string(),
  text: z.string().optional(),
  score: z.number().min(-1).max(1).optional(),
});
const COLUMNS = {
  close: list,
  open: list.optional(),
  high: list.optional(),
  low: list.optional(),
  volume: list.optional(),
  dividend: list.optional(),
  split: list.optional(),
  marketCap: positive.optional(),
  sector: z.string().optional(),
  posts: z.array(post).optional(),
  fields: symbolFieldsSchema.optional(),
};
const OPTIONS = { dates: z.array(z.string()).optional(), series: z.record(z.string(), list).default({}) };

/** A market from closes or columns by symbol, as in `marketFromArrays({ A: [100, 101, 99] })`. */
export function marketFromArrays(
  prices: Readonly<Record<string, SymbolArrays | ArrayLike<number>>>,
  options?: ArrayMarketOptions,
): Market {
  const { dates, series } = parseOptions("marketFromArrays", OPTIONS, options);
  const entries = Object.entries(prices ?? {}).map(([symbol, given]): [string, SymbolArrays] => [
    symbol,
    parseOptions(`marketFromArrays: ${symbol}`, COLUMNS, isList(given) ? { close: given } : given),
  ]);
  const longest = entries.reduce((most, [, { close }]) => Math.max(most, close.length), 0);
  const days = dates
    ? Int32Array.from(dates, (date) => parseDay(date))
    : weekdaysFrom(parseDay("2020-01-01"), longest);
  if (days.length < longest)
    throw new InputError(`There are ${longest} closes but only ${days.length} dates.`);
  const disordered = days.findIndex((day, i) => day <= days[i - 1]);
  if (disordered >= 0) throw new InputError(`The dates must ascend, and ${dates?.[disordered]} does not.`);

  const bars = entries.map(([symbol, columns]) => toBars(symbol, columns, days));
  return buildMarket({
    bars,
    snapshots: entries.map(
      ([symbol, { marketCap, sector }], i): Snapshot => ({ symbol, day: bars[i].days[0], marketCap, sector }),
    ),
    posts: entries.flatMap(([symbol, { posts }]) => (posts ? [toPosts(symbol, posts)] : [])),
    fields: toFields(
      entries.map(([symbol, { fields = {} }]) => [symbol, fields]),
      days,
    ),
    series: Object.entries(series).map(([name, values]) => toSeries(name, values, days)),
  });
}

function toBars(symbol: string, columns: SymbolArrays, days: Int32Array): Bars {
  const rows: number[] = [];
  const actions: CorporateAction[] = [];
  for (let row = 0; row < columns.close.length; row++) {
    if (!Number.isNaN(columns.close[row])) rows.push(row);
    const split = columns.split?.[row] || 1;
    const dividend = columns.dividend?.[row] || 0;
    if (split !== 1 || dividend !== 0) actions.push({ day: days[row], split, dividend });
  }
  const column = (name: "open" | "high" | "low" | "close" | "volume"): Float64Array => {
    const values = new Float64Array(rows.length);
    for (let bar = 0; bar < rows.length; bar++) {
      const value = columns[name]?.[rows[bar]] ?? Number.NaN;
      if (!Number.isFinite(value) || value < 0 || (value === 0 && name !== "volume")) {
        throw new InputError(`The ${name} of ${symbol} on ${formatDay(days[rows[bar]])} is ${value}.`);
      }
      values[bar] = value;
    }
    return values;
  };
  return {
    symbol,
    days: Int32Array.from(rows).map((row) => days[row]),
    close: column("close"),
    open: columns.open && column("open"),
    high: columns.high && column("high"),
    low: columns.low && column("low"),
    volume: columns.volume && column("volume"),
    actions,
  };
}

function toSeries(name: string, given: ArrayLike<number>, calendar: Int32Array): Series {
  if (given.length > calendar.length) {
    throw new InputError(
      `The series ${name} has ${given.length} values but there are only ${calendar.length} dates.`,
    );
  }
  const values = Float64Array.from(given, (value) => (Number.isFinite(value) ? value : Number.NaN));
  for (let i = 1; i < values.length; i++) if (Number.isNaN(values[i])) values[i] = values[i - 1];
  const first = values.findIndex(Number.isFinite);
  if (first < 0) throw new InputError(`The series ${name} has no values.`);
  const days = calendar.slice(first, values.length);
  return { name, days, knownOn: days.map((day) => day + 1), values: values.slice(first) };
}

function toPosts(symbol: string, given: NonNullable<SymbolArrays["posts"]>): Posts {
  const posts = given.map((post) => ({ ...post, day: parseDay(post.date) })).sort((a, b) => a.day - b.day);
  return {
    symbol,
    times: Float64Array.from(posts, ({ day }) => day * DAY_MILLISECONDS),
    knownOn: Int32Array.from(posts, ({ day }) => day),
    texts: posts.some(({ text }) => text) ? posts.map(({ text }) => text ?? "") : undefined,
    scores: Float64Array.from(posts, ({ score }) => score ?? Number.NaN),
  };
}
