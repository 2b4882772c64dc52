import { InputError } from "../math/errors.js";
import { AccountView } from "./account.js";
import { Broker, type BrokerSettings } from "./broker.js";
import { Journal, type LogLine } from "./journal.js";
import { roundToLots } from "./lots.js";
import type { Account, Order, Targets } from "./stages.js";
import { SymbolTable, unknownSymbol } from "./symbol-table.js";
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
  readonly #ids: SymbolTable;
  readonly #allowed: ReadonlySet<string> | undefined;

  constructor(settings: RunSettings, onLog?: (line: LogLine) => void) {
    this.settings = settings;
    this.journal = new Journal(settings.market, onLog);
    this.broker = new Broker(settings, this.journal);
    this.account = new AccountView(this.broker, settings);
    this.#ids = SymbolTable.of(settings.market);
    this.#allowed = settings.symbols && new Set(settings.symbols);
  }

  /** The targets of a rebalance, with a zero for each holding that they leave out. */
  withExits(targets: Targets): Targets {
    const { symbols } = this.settings.market;
    let whole: Map<string, number> | undefined;
    for (const id of this.broker.ledger.open) {
      if (targets.has(symbols[id])) continue;
      whole ??= new Map(targets);
      whole.set(symbols[id], 0);
    }
    return whole ?? targets;
  }

  /** Checks and records the day's targets. */
  decide(targets: Targets, isRebalance: boolean): void {
    const { weights, decisions } = this.journal;
    const start = weights.length;
    targets.forEach((weight, symbol) => {
      const id = this.#tradedId(symbol, "a target", weight);
      if (Math.abs(weight) > LARGEST_WEIGHT)
        this.#refuse(symbol, "a target", `of ${weight}. Write 35% as 0.35`);
      if (weight !== 0 && this.#allowed?.has(symbol) === false) {
        this.#refuse(symbol, "a target", "but is not among the run's symbols");
      }
      this.journal.addWeight(id, weight);
    });
    decisions.push({ index: this.broker.index, isRebalance, start, end: weights.length });
  }

  place(orders: readonly Order[]): void {
    const { ledger, index } = this.broker;
    if (!Array.isArray(orders)) {
      throw new InputError(`On ${this.#date}, the execution model's orders() did not return an array.`);
    }
    for (let i = 0; i < orders.length; i++) {
      const { symbol, quantity } = orders[i];
      const id = this.#tradedId(symbol, "an order", quantity);
      if (index >= this.settings.market.securities[id].delistedIndex) continue;
      const closesPosition = quantity === -(ledger.shares[id] + ledger.pending[id]);
      if (closesPosition) ledger.order(id, -ledger.pending[id]);
      ledger.order(id, closesPosition ? -ledger.shares[id] : roundToLots(quantity, this.settings.lotSize));
    }
  }

  #tradedId(symbol: string, what: string, amount: number): number {
    const { market } = this.settings;
    const id =
      this.#ids.find(symbol) ?? unknownSymbol(symbol, market, `On ${this.#date}, there is ${what} for`);
    if (!Number.isFinite(amount)) this.#refuse(symbol, what, `of ${amount}, which must be a finite number`);
    if (amount !== 0 && this.broker.index < market.securities[id].firstIndex) {
      this.#refuse(symbol, what, "but no price yet. Choose among slice.symbols");
    }
    return id;
  }

  #refuse(symbol: string, what: string, fault: string): never {
    throw new InputError(`On ${this.#date}, ${symbol} has ${what} ${fault}.`);
  }

  get #date(): string {
    return this.settings.market.dates[this.broker.index];
  }
}
