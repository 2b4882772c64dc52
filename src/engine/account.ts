import type { Broker, BrokerSettings } from "./broker.js";
import type { Position } from "./position.js";
import type { Account } from "./stages.js";
import { unknownSymbol } from "./symbol-table.js";

/** The broker's books, as stages may read them. */
export class AccountView implements Account {
  readonly #broker: Broker;
  readonly #settings: BrokerSettings;

  constructor(broker: Broker, settings: BrokerSettings) {
    this.#broker = broker;
    this.#settings = settings;
  }

  get cash(): number {
    return this.#broker.ledger.cash;
  }

  get equity(): number {
    return this.#broker.equity;
  }

  get symbols(): string[] {
    return this.#broker.ledger.open.map(({ symbol }) => symbol);
  }

  get lotSize(): number {
    return this.#settings.lotSize;
  }

  get costRate(): number {
    return this.#settings.costs.proportionalRate;
  }

  quantity(symbol: string): number {
    return this.#position(symbol).shares;
  }

  pending(symbol: string): number {
    return this.#position(symbol).pending;
  }

  price(symbol: string): number {
    return this.#position(symbol).closeAt(this.#broker.index);
  }

  weight(symbol: string): number {
    const quantity = this.quantity(symbol);
    return quantity === 0 ? 0 : (quantity * this.price(symbol)) / this.equity;
  }

  #position(symbol: string): Position {
    return this.#broker.ledger.find(symbol) ?? unknownSymbol(symbol, this.#settings.market);
  }
}
