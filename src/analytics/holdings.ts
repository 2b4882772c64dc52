import type { EventLog, ShareChange } from "../account/event-log.js";
import type { Market } from "../data/market.js";
import { PriceRows } from "../market/price-rows.js";
import { dueDays } from "../market/schedule.js";

/** What was held at one close, as fractions of equity. A position that was closed that day has a weight of 0. */
export interface DatedPositions {
  readonly date: string;
  readonly weights: ReadonlyMap<string, number>;
}

/** The same in columns, by ascending symbol id. They are filled again for the next day. */
export interface HeldColumns {
  readonly date: string;
  readonly ids: Int32Array;
  readonly weights: Float64Array;
}

/** The holdings on each day that changed them, at each month's end and on the last day. `equity` starts at `firstIndex`. */
export function* replayHoldings(
  log: EventLog,
  market: Market,
  equity: Float64Array,
  firstIndex: number,
): Generator<HeldColumns> {
  const { symbols, days, dates } = market;
  const isMonthEnd = dueDays("month-end", days, -1);
  const lastIndex = firstIndex + equity.length - 1;
  const changes = log.replayShares();
  const closes = PriceRows.of(market, "close");
  const shares = new Float64Array(symbols.length);
  const ids = new Int32Array(symbols.length);
  const weights = new Float64Array(symbols.length);

  function weigh(held: Float64Array, index: number): number {
    const prices = closes.row(index);
    let count = 0;
    for (let id = 0; id < shares.length; id++) {
      if (held[id] === 0 && shares[id] === 0) continue;
      ids[count] = id;
      weights[count++] = held[id] === 0 ? 0 : (held[id] * prices[id]) / equity[index - firstIndex];
      shares[id] = held[id];
    }
    return count;
  }

  for (let index = firstIndex, next = changes.next(); index <= lastIndex; index++) {
    const change: ShareChange | undefined = !next.done && next.value.index === index ? next.value : undefined;
    const isListed = change?.isOnlySplit === false || isMonthEnd(index) || index === lastIndex;
    if (!isListed && change) shares.set(change.shares);
    const count = isListed ? weigh(change?.shares ?? shares, index) : 0;
    if (change) next = changes.next();
    if (isListed && equity[index - firstIndex] > 0)
      yield { date: dates[index], ids: ids.subarray(0, count), weights: weights.subarray(0, count) };
  }
}

export function toPositions({ date, ids, weights }: HeldColumns, symbols: readonly string[]): DatedPositions {
  return { date, weights: new Map(Array.from(ids, (id, i) => [symbols[id], weights[i]])) };
}

/** Copies of the days that are among `dates`. */
export function keepDays(days: Iterable<HeldColumns>, dates: ReadonlySet<string>): HeldColumns[] {
  const kept: HeldColumns[] = [];
  for (const { date, ids, weights } of days)
    if (dates.has(date)) kept.push({ date, ids: ids.slice(), weights: weights.slice() });
  return kept;
}
