import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { callable, count } from "../../core/options.js";
import { currencySchema } from "../currency/units.js";
import { type Day, parseDay } from "../day.js";
import type { YahooClient } from "./client.js";
import type { Download } from "./download.js";
import { toFileName } from "./file-name.js";
import type { Fetch, RetryOptions } from "./retrying-fetch.js";
import type { Role } from "./traded-history.js";

/** What `fetchYahoo` and `loadYahoo` have in common. */
export interface YahooOptions {
  /** Benchmarks and macro series, such as `SPY`, `^VIX` and `^IRX`, which are never traded. */
  readonly series?: readonly string[];
  /** The first date, as `YYYY-MM-DD`. Default: the first that Yahoo has. */
  readonly from?: string;
  /** The last date, included. Default: the last finished trading day. */
  readonly to?: string;
  /** The currency that runs are in, for which exchange rates are fetched. Default: that of the first stock. */
  readonly currency?: string;
  /** Makes every request, as through a proxy. Default: the global `fetch`. */
  readonly fetch?: Fetch;
  /** Further tries after a 429, a 5xx, a time-out or a cut reply. Default 4. */
  readonly retries?: number;
  /** The wait before the first retry, doubled for each one after. Default 1. */
  readonly backOffSeconds?: number;
  /** For one request and its whole reply. Default 30. */
  readonly timeoutSeconds?: number;
  /** Called after each symbol, with the share of them that is done. */
  readonly onProgress?: (done: number) => void;
}

/** One thing to fetch. */
export interface Item {
  readonly symbol: string;
  readonly role: Role;
}

const LONGEST_FILE_NAME = 120;
const LONGEST_TIMEOUT_SECONDS = 3600;
const SYMBOLS_AT_ONCE = 8;
export const EARLIEST_DAY: Day = parseDay("1900-01-01");

const symbol = z
  .string()
  .trim()
  .regex(/^(?!\.+$)[^\s,\p{C}]+$/u, "must be one symbol as Yahoo spells it, such as BRK-B")
  .refine((text) => toFileName(text).length <= LONGEST_FILE_NAME, "is too long for a symbol");

export const yahooOptions = {
  symbols: z.array(symbol).default([]),
  series: z.array(symbol).default([]),
  from: z.string().optional(),
  to: z.string().optional(),
  currency: currencySchema.toUpperCase().optional(),
  fetch: callable<Fetch>().optional(),
  retries: count(0).default(4),
  backOffSeconds: z.number().min(0).default(1),
  timeoutSeconds: z.number().positive().max(LONGEST_TIMEOUT_SECONDS).default(30),
  onProgress: callable<(done: number) => void>().optional(),
};

/** Both ends are included. */
export interface DayRange {
  readonly from: Day;
  readonly to: Day;
}

export function parseRange({ from, to }: Pick<YahooOptions, "from" | "to">): DayRange {
  const range = {
    from: from === undefined ? EARLIEST_DAY : parseDay(from, "The first date"),
    to: to === undefined ? Infinity : parseDay(to, "The last date"),
  };
  if (range.from > range.to) throw new InputError(`The first date, ${from}, is after the last, ${to}.`);
  return range;
}

export function listItems(symbols: readonly string[], series: readonly string[]): Item[] {
  return [
    ...Array.from(new Set(symbols), (symbol): Item => ({ symbol, role: "prices" })),
    ...Array.from(new Set(series), (symbol): Item => ({ symbol, role: "series" })),
  ];
}

export type Source = (item: Item, from: Day) => Promise<Download>;

/** Loads the library on first use, so that a run from the cache never pays for it. */
export function yahooSource(options: RetryOptions & { readonly fetch?: Fetch }): Source {
  let client: Promise<YahooClient> | undefined;
  return async ({ symbol, role }, from) => {
    client ??= import("./client.js").then(
      ({ YahooClient }) => new YahooClient(options.fetch ?? globalThis.fetch, options),
    );
    const { download } = await import("./download.js");
    return download(await client, symbol, role, from);
  };
}

/**
 * Works a few items ahead and gives the outcomes in order, so that the timing of replies changes no result.
 * An `InputError` is the outcome of its own item only.
 */
export async function* inOrder<T>(
  items: readonly Item[],
  work: (item: Item) => Promise<T>,
  onProgress?: (done: number) => void,
): AsyncGenerator<[Item, T | InputError]> {
  const started: Promise<PromiseSettledResult<T>[]>[] = [];
  for (const [index, item] of items.entries()) {
    const ahead = items.slice(index + started.length, index + SYMBOLS_AT_ONCE);
    started.push(...ahead.map((next) => Promise.allSettled([work(next)])));
    const [outcome] = await started.splice(0, 1)[0];
    if (outcome.status === "rejected" && !(outcome.reason instanceof InputError)) throw outcome.reason;
    yield [item, outcome.status === "fulfilled" ? outcome.value : outcome.reason];
    onProgress?.((index + 1) / items.length);
  }
}
