import { latestBar, type Market, type Security } from "../data/market.js";
import { newVector } from "../math/linalg/vector.js";
import { readPriceRows } from "./price-rows.js";

/**
 * The total return from fill to fill of a position that is ordered at one close and ordered closed `bars` days later.
 * Where there is no bar for the second fill, the last close stands in, or what the delisting paid. It is NaN if the
 * first fill does not come in time.
 */
export function holdingReturn(
  security: Security,
  calendar: Int32Array,
  ordered: number,
  bars: number,
): number {
  const closed = ordered + bars + 1;
  const entry = latestBar(security, ordered) + 1;
  const exit = latestBar(security, closed);
  if (exit < entry) return Number.NaN;
  const { close, open = close, factors, days } = security;
  const exitPrices = days[exit] === calendar[closed] ? open : close;
  const payout = closed < security.delistedIndex ? 1 : 1 + (security.delistingReturn ?? 0);
  return (payout * exitPrices[exit] * factors[exit]) / (open[entry] * factors[entry]) - 1;
}

const BLOCK_DAYS = 8;

/** The same for many symbols at once, on days that ascend. It is for judging forecasts afterwards, and no stage sees it. */
export class ForwardReturns {
  readonly #market: Market;
  readonly #lastIndex: number;
  /** By block of days: each day's adjusted opens by symbol id, NaN where there is no bar. */
  readonly #blocks = new Map<number, Float64Array[]>();

  /** No return reaches beyond `lastIndex`. */
  constructor(market: Market, lastIndex: number) {
    this.#market = market;
    this.#lastIndex = lastIndex;
  }

  /** For each of `ids`; `undefined` if the second fill would come after the last day. */
  read(ids: Int32Array, ordered: number, bars: number): Float64Array | undefined {
    if (ordered + bars + 1 > this.#lastIndex) return undefined;
    const { securities, days } = this.#market;
    const [entries, exits] = [this.#readOpens(ordered + 1), this.#readOpens(ordered + bars + 1)];
    const returns = newVector(ids.length);
    for (let i = 0; i < ids.length; i++) {
      const usual = exits[ids[i]] / entries[ids[i]] - 1;
      returns[i] = Number.isNaN(usual) ? holdingReturn(securities[ids[i]], days, ordered, bars) : usual;
    }
    return returns;
  }

  /** Frees the days before `index`. */
  advanceTo(index: number): void {
    for (const block of this.#blocks.keys())
      if ((block + 1) * BLOCK_DAYS <= index) this.#blocks.delete(block);
  }

  #readOpens(index: number): Float64Array {
    const block = Math.floor(index / BLOCK_DAYS);
    const rows =
      this.#blocks.get(block) ?? readPriceRows(this.#market, "open", block * BLOCK_DAYS, BLOCK_DAYS, true);
    this.#blocks.set(block, rows);
    return rows[index % BLOCK_DAYS];
  }
}
