import type { Market } from "../data/market.js";
import type { Attribution } from "./attribution.js";
import type { IssuedInsight } from "./insight.js";
import { NumberTable } from "./number-table.js";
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

/** One day's rows of `Journal.weights`, from `start` up to but not including `end`. */
export interface Decision {
  readonly index: number;
  readonly isRebalance: boolean;
  readonly start: number;
  readonly end: number;
}

/** Everything that happened in a run. */
export class Journal {
  readonly #market: Market;
  readonly #onLog: ((line: LogLine) => void) | undefined;
  /** One entry for each day of the run: at the close, or the day's total, in cash. */
  readonly equity: number[] = [];
  readonly cash: number[] = [];
  readonly traded: number[] = [];
  readonly costs: number[] = [];
  /** Calendar index, symbol id, quantity, price, fee. */
  readonly fills = new NumberTable(5);
  /** Symbol id, target weight. */
  readonly weights = new NumberTable(2);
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

  addFill(index: number, id: number, quantity: number, price: number, fee: number): void {
    const at = this.fills.addRow();
    const { block } = this.fills;
    block[at] = index;
    block[at + 1] = id;
    block[at + 2] = quantity;
    block[at + 3] = price;
    block[at + 4] = fee;
  }

  addWeight(id: number, weight: number): void {
    const at = this.weights.addRow();
    this.weights.block[at] = id;
    this.weights.block[at + 1] = weight;
  }

  addNote(index: number, text: string, count = 0): void {
    const note = this.notes.get(text) ?? { indices: new Set<number>(), total: 0 };
    note.indices.add(index);
    note.total += count;
    this.notes.set(text, note);
  }

  /** The trades from the `start`th on. */
  trades(start = 0): Trade[] {
    const { fills } = this;
    return Array.from({ length: fills.length - start }, (_, i) => ({
      date: this.#market.dates[fills.cell(start + i, 0)],
      symbol: this.#market.symbols[fills.cell(start + i, 1)],
      quantity: fills.cell(start + i, 2),
      price: fills.cell(start + i, 3),
      fee: fills.cell(start + i, 4),
    }));
  }

  /** The targets from the `first`th day that had any on. */
  targets(first = 0): DatedTargets[] {
    return this.decisions.slice(first).map(({ index, isRebalance, start, end }) => {
      const weights = new Map<string, number>();
      for (let row = start; row < end; row++) {
        weights.set(this.#market.symbols[this.weights.cell(row, 0)], this.weights.cell(row, 1));
      }
      return { date: this.#market.dates[index], isRebalance, weights };
    });
  }
}
