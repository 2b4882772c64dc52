import type { Market } from "../data/market.js";
import { VectorPool } from "../math/vector-pool.js";
import type { Attribution } from "./attribution.js";
import type { IssuedInsight } from "./insight.js";
import type { Position } from "./position.js";
import type { Targets } from "./stages.js";

export interface Trade {
  readonly date: string;
  readonly symbol: string;
  /** Negative for a sale. */
  readonly quantity: number;
  /** After slippage. */
  readonly price: number;
  readonly fee: number;
}

/** The targets of one day, after the risk models. */
export interface DatedTargets {
  readonly date: string;
  /** If not, a risk model set them, and they name only the symbols that it changed. */
  readonly isRebalance: boolean;
  readonly weights: Targets;
}

export interface LogLine {
  readonly date: string;
  readonly message: string;
}

/** One day's targets. */
export interface Decision {
  readonly index: number;
  readonly isRebalance: boolean;
  /** For each in turn: the symbol's id and its weight. */
  readonly cells: Float64Array;
}

/** One day's sales, or its purchases. */
interface Fills {
  readonly index: number;
  /** For each in turn: the symbol's id, the quantity, the price and the fee. */
  readonly cells: Float64Array;
}

/** Everything that happened in a run. */
export class Journal {
  readonly #market: Market;
  readonly #onLog: ((line: LogLine) => void) | undefined;
  /** Its own, so that what it keeps holds no intermediate results alive. */
  readonly #numbers = new VectorPool();
  /** One entry for each day of the run: at the close, or the day's total, in cash. */
  readonly equity: number[] = [];
  readonly cash: number[] = [];
  readonly traded: number[] = [];
  readonly costs: number[] = [];
  readonly fills: Fills[] = [];
  readonly decisions: Decision[] = [];
  readonly insights: IssuedInsight[] = [];
  readonly attributions: Attribution[] = [];
  readonly log: LogLine[] = [];
  /** For each note, the calendar indices of the rebalances at which it held, and the sum of its counts. */
  readonly notes = new Map<string, { readonly indices: Set<number>; total: number }>();

  constructor(market: Market, onLog?: (line: LogLine) => void) {
    this.#market = market;
    this.#onLog = onLog;
  }

  addLog(index: number, message: string): void {
    const line = { date: this.#market.dates[index], message };
    this.log.push(line);
    this.#onLog?.(line);
  }

  addFills(index: number, filled: readonly Position[]): void {
    if (filled.length === 0) return;
    const cells = this.#numbers.take(4 * filled.length);
    for (let i = 0, at = 0; i < filled.length; i++) {
      const { id, quantity, price, fee } = filled[i];
      cells[at++] = id;
      cells[at++] = quantity;
      cells[at++] = price;
      cells[at++] = fee;
    }
    this.fills.push({ index, cells });
  }

  addDecision(index: number, isRebalance: boolean, targeted: readonly Position[]): void {
    const cells = this.#numbers.take(2 * targeted.length);
    for (let i = 0, at = 0; i < targeted.length; i++) {
      const { id, target } = targeted[i];
      cells[at++] = id;
      cells[at++] = target;
    }
    this.decisions.push({ index, isRebalance, cells });
  }

  addNote(index: number, text: string, count = 0): void {
    const note = this.notes.get(text) ?? { indices: new Set<number>(), total: 0 };
    note.indices.add(index);
    note.total += count;
    this.notes.set(text, note);
  }

  /** The trades from the `first`th of `fills` on. */
  trades(first = 0): Trade[] {
    const { dates, symbols } = this.#market;
    const trades: Trade[] = [];
    for (const { index, cells } of this.fills.slice(first)) {
      for (let at = 0; at < cells.length; at += 4) {
        const symbol = symbols[cells[at]];
        trades.push({
          date: dates[index],
          symbol,
          quantity: cells[at + 1],
          price: cells[at + 2],
          fee: cells[at + 3],
        });
      }
    }
    return trades;
  }

  /** The targets from the `first`th day that had any on. */
  targets(first = 0): DatedTargets[] {
    const { dates, symbols } = this.#market;
    return this.decisions.slice(first).map(({ index, isRebalance, cells }) => {
      const weights = new Map<string, number>();
      for (let at = 0; at < cells.length; at += 2) weights.set(symbols[cells[at]], cells[at + 1]);
      return { date: dates[index], isRebalance, weights };
    });
  }
}
