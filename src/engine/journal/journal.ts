import type { Warning } from "../../account/warnings.js";
import type { Market } from "../../data/market.js";
import type { InsightBatch } from "../insights/insight-batch.js";
import type { Attribution } from "../strategy/attribution.js";
import { AccountCurves } from "./account-curves.js";
import { TargetLog } from "./target-log.js";

export interface LogLine {
  readonly date: string;
  readonly message: string;
}

/** The days on which a warning held, the symbols that it concerned, and its largest size. */
export interface WarningTally {
  readonly indices: Set<number>;
  readonly symbolIds: Set<number>;
  size: number;
}

/** What a strategy decided in a run, and the account's figures on each day. The ledger has the transactions. */
export class Journal {
  readonly curves: AccountCurves;
  readonly targets: TargetLog;
  readonly insights: InsightBatch[] = [];
  readonly attributions: Attribution[] = [];
  readonly log: LogLine[] = [];
  /** For each note, the calendar indices of the rebalances at which it held, the sum of its counts, and its symbols. */
  readonly notes = new Map<string, { readonly indices: Set<number>; total: number; symbols: Set<string> }>();
  readonly warnings = new Map<Warning, WarningTally>();
  readonly #market: Market;
  readonly #onLog: ((line: LogLine) => void) | undefined;

  constructor(market: Market, onLog?: (line: LogLine) => void) {
    this.curves = new AccountCurves(market.days.length);
    this.targets = new TargetLog(market);
    this.#market = market;
    this.#onLog = onLog;
  }

  addWarning(index: number, warning: Warning, symbolIds: readonly number[] = [], size = 0): void {
    const tally = this.warnings.get(warning) ?? { indices: new Set(), symbolIds: new Set(), size };
    tally.indices.add(index);
    for (const id of symbolIds) tally.symbolIds.add(id);
    tally.size = Math.max(tally.size, size);
    this.warnings.set(warning, tally);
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
