import { InputError } from "../math/errors.js";
import { AccountView } from "./account.js";
import { Broker, type BrokerSettings } from "./broker.js";
import { Journal, type LogLine } from "./journal.js";
import { quantityFor, roundToLots } from "./lots.js";
import type { Position } from "./position.js";
import type { Account, Order, Targets } from "./stages.js";
import { unknownSymbol } from "./symbol-table.js";
import { TargetSheet } from "./target-sheet.js";
import type { UniverseScope } from "./universe.js";

export interface RunSettings extends BrokerSettings, UniverseScope {
  readonly seed: number;
  /** `riskFreeRates` for one bar. */
  readonly riskFreeReturns: Float64Array;
}

/** Above this, a weight is taken for a percentage. */
const LARGEST_WEIGHT = 10;

/** One account and its journal. It checks what stages hand in, and outlives a change of strategy. */
export class Desk {
  readonly settings: RunSettings;
  readonly journal: Journal;
  readonly broker: Broker;
  readonly account: Account;
  readonly #allowed: ReadonlySet<string> | undefined;

  constructor(settings: RunSettings, onLog?: (line: LogLine) => void) {
    this.settings = settings;
    this.journal = new Journal(settings.market, onLog);
    this.broker = new Broker(settings, this.journal);
    this.account = new AccountView(this.broker, settings);
    this.#allowed = settings.symbols && new Set(settings.symbols);
  }

  sheetOf(targets: Targets, holdings: readonly Position[] = []): TargetSheet {
    return new TargetSheet(targets, holdings, (symbol) => this.#find(symbol, "a target"));
  }

  /** Checks and records the day's targets. */
  decide({ positions }: TargetSheet, isRebalance: boolean): void {
    for (let i = 0; i < positions.length; i++) {
      const position = positions[i];
      const { target } = position;
      this.#check(position, "a target", target);
      if (Math.abs(target) > LARGEST_WEIGHT)
        this.#refuse(position, "a target", `of ${target}. Write 35% as 0.35`);
      if (target !== 0 && this.#allowed?.has(position.symbol) === false) {
        this.#refuse(position, "a target", "but is not among the run's symbols");
      }
    }
    this.journal.addDecision(this.broker.index, isRebalance, positions);
  }

  /** Without an execution model: orders all of the way to each target. */
  reach({ positions }: TargetSheet): void {
    const { index, equity } = this.broker;
    const { lotSize } = this.settings;
    for (let i = 0; i < positions.length; i++) {
      const position = positions[i];
      const committed = position.shares + position.pending;
      const quantity = quantityFor(position.target, committed, position.closeAt(index), equity, lotSize);
      if (quantity !== 0) this.#order(position, quantity);
    }
  }

  place(orders: readonly Order[]): void {
    if (!Array.isArray(orders)) {
      throw new InputError(`On ${this.#date}, the execution model's orders() did not return an array.`);
    }
    for (const { symbol, quantity } of orders) {
      const position = this.#find(symbol, "an order");
      this.#check(position, "an order", quantity);
      this.#order(position, quantity);
    }
  }

  #order(position: Position, quantity: number): void {
    const { ledger, index } = this.broker;
    if (index >= position.security.delistedIndex) return;
    if (quantity === -(position.shares + position.pending)) ledger.orderClose(position);
    else ledger.order(position, roundToLots(quantity, this.settings.lotSize));
  }

  #find(symbol: string, what: string): Position {
    return (
      this.broker.ledger.find(symbol) ??
      unknownSymbol(symbol, this.settings.market, `On ${this.#date}, there is ${what} for`)
    );
  }

  #check(position: Position, what: string, amount: number): void {
    if (!Number.isFinite(amount)) this.#refuse(position, what, `of ${amount}, which must be a finite number`);
    if (amount !== 0 && this.broker.index < position.security.firstIndex) {
      this.#refuse(position, what, "but no price yet. Choose among slice.symbols");
    }
  }

  #refuse({ symbol }: Position, what: string, fault: string): never {
    throw new InputError(`On ${this.#date}, ${symbol} has ${what} ${fault}.`);
  }

  get #date(): string {
    return this.settings.market.dates[this.broker.index];
  }
}
