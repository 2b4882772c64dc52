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
  readonly firstRow: number;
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
    this.#days.push({ index, isRebalance, firstRow: this.#rows.length });
    if (isRebalance) this.rebalanceCount++;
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
      const { index, isRebalance, firstRow } = this.#days[day];
      const weights = new Map<string, number>();
      for (let row = firstRow, end = this.#endRow(day); row < end; row++) {
        weights.set(symbols[rows.get(row, 0)], rows.get(row, 1));
      }
      yield { date: dates[index], isRebalance, weights };
    }
  }

  /** Each rebalance's weights by symbol id, between two calendar indices. The same array is filled again for the next one. */
  *rebalances(firstIndex = 0, lastIndex = Infinity): Generator<Float64Array> {
    const weights = new Float64Array(this.#market.symbols.length);
    for (let day = 0; day < this.#days.length; day++) {
      const { index, isRebalance, firstRow } = this.#days[day];
      if (!isRebalance || index < firstIndex || index > lastIndex) continue;
      this.#rows.scatter(firstRow, this.#endRow(day), 0, 1, weights.fill(0));
      yield weights;
    }
  }

  #endRow(day: number): number {
    return day + 1 < this.#days.length ? this.#days[day + 1].firstRow : this.#rows.length;
  }
}
