import type { Statement } from "../../account/broker.js";
import type { Market } from "../../data/market.js";
import type { IssuedInsight } from "../insights/insight.js";
import type { Attribution } from "../strategy/attribution.js";
import { TargetLog } from "./target-log.js";

export interface LogLine {
  readonly date: string;
  readonly message: string;
}

/** What a strategy decided in a run, and the account's figures on each day. The ledger has the transactions. */
export class Journal {
  /** These four have an entry for each day of the run, from its `Statement`. */
  readonly equity: number[] = [];
  readonly cash: number[] = [];
  readonly traded: number[] = [];
  readonly costs: number[] = [];
  readonly targets: TargetLog;
  readonly insights: IssuedInsight[] = [];
  readonly attributions: Attribution[] = [];
  readonly log: LogLine[] = [];
  /** For each note, the calendar indices of the rebalances at which it held, the sum of its counts, and its symbols. */
  readonly notes = new Map<string, { readonly indices: Set<number>; total: number; symbols: Set<string> }>();
  readonly #market: Market;
  readonly #onLog: ((line: LogLine) => void) | undefined;

  constructor(market: Market, onLog?: (line: LogLine) => void) {
    this.targets = new TargetLog(market);
    this.#market = market;
    this.#onLog = onLog;
  }

  addStatement({ equity, cash, traded, costs }: Statement): void {
    this.equity.push(equity);
    this.cash.push(cash);
    this.traded.push(traded);
    this.costs.push(costs);
  }

  addLog(index: number, message: string): void {
    const line = { date: this.#market.dates[index], message };
    this.log.push(line);
    this.#onLog?.(line);
  }

  addNote(index: number, text: string, detail: number | readonly string[] = 0): void {
    const note = this.notes.get(text) ?? { indices: new Set<number>(), total: 0, symbols: new Set<string>() };
    note.indices.add(index);
    if (typeof detail === "number") note.total += detail;
    else for (const symbol of detail) note.symbols.add(symbol);
    this.notes.set(text, note);
  }
}
