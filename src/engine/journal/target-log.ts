import type { Market } from "../../data/market.js";
import { RowLog } from "../../math/row-log.js";
import type { Targets } from "../strategy/stages.js";

/** The targets of one day, after the risk models. */
export interface DatedTargets {
  readonly date: string;
  /** If not, a risk model set them, and they name only the symbols that it changed. */
  readonly isRebalance: boolean;
  readonly weights: Targets;
}

interface LoggedDay {
  readonly index: number;
  readonly isRebalance: boolean;
  /** Where the log ends with the same targets already, a day shares those rows. */
  readonly firstRow: number;
  readonly endRow: number;
}

/** The targets of every day that had any. They are kept as numbers, and become Maps only when they are read. */
export class TargetLog {
  rebalanceCount = 0;
  readonly #market: Market;
  readonly #days: LoggedDay[] = [];
  readonly #rows = new RowLog(2);

  constructor(market: Market) {
    this.#market = market;
  }

  /** The number of days. */
  get length(): number {
    return this.#days.length;
  }

  /** Takes the first `count` of each column. */
  addDay(index: number, isRebalance: boolean, ids: Int32Array, weights: Float64Array, count: number): void {
    const rows = this.#rows;
    if (!this.#repeats(ids, weights, count)) this.#addRows(ids, weights, count);
    this.#days.push({ index, isRebalance, firstRow: rows.length - count, endRow: rows.length });
    if (isRebalance) this.rebalanceCount++;
  }

  /** Whether the log ends with these rows, in one chunk. */
  #repeats(ids: Int32Array, weights: Float64Array, count: number): boolean {
    const { cells, next } = this.#rows;
    let at = next - 2 * count;
    if (at < 0) return false;
    for (let i = 0; i < count; i++, at += 2)
      if (cells[at + 1] !== weights[i] || cells[at] !== ids[i]) return false;
    return true;
  }

  #addRows(ids: Int32Array, weights: Float64Array, count: number): void {
    const rows = this.#rows;
    for (let i = 0; i < count; ) {
      let at = rows.findRoom();
      const { cells } = rows;
      for (const end = Math.min(count, i + ((cells.length - at) >> 1)); i < end; i++, at += 2) {
        cells[at] = ids[i];
        cells[at + 1] = weights[i];
      }
      rows.extendTo(at);
    }
  }

  /** The days from number `first` on. */
  read(first = 0): DatedTargets[] {
    return [...this.replay(first)];
  }

  *replay(first = 0): Generator<DatedTargets> {
    const { dates, symbols } = this.#market;
    const rows = this.#rows;
    for (let day = first; day < this.#days.length; day++) {
      const { index, isRebalance, firstRow, endRow } = this.#days[day];
      const weights = new Map<string, number>();
      for (let row = firstRow; row < endRow; row++) {
        weights.set(symbols[rows.get(row, 0)], rows.get(row, 1));
      }
      yield { date: dates[index], isRebalance, weights };
    }
  }

  /** Each rebalance's weights by symbol id, between two calendar indices. The same array is filled again for the next one. */
  *rebalances(firstIndex = 0, lastIndex = Infinity): Generator<Float64Array> {
    const weights = new Float64Array(this.#market.symbols.length);
    let shown: LoggedDay | undefined;
    for (const day of this.#days) {
      const { index, isRebalance, firstRow, endRow } = day;
      if (!isRebalance || index < firstIndex || index > lastIndex) continue;
      if (shown?.firstRow !== firstRow || shown.endRow !== endRow)
        this.#rows.scatter(firstRow, endRow, 0, 1, weights.fill(0));
      shown = day;
      yield weights;
    }
  }
}
