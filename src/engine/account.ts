import type { Broker, BrokerSettings } from "./broker.js";
import type { Account } from "./stages.js";
import { symbolIds, unknownSymbol } from "./symbol-table.js";

/** The broker's books, as stages may read them. */
export class AccountView implements Account {
  readonly #broker: Broker;
  readonly #settings: BrokerSettings;
  readonly #ids: ReadonlyMap<string, number>;
  /** Stages ask several things about one symbol in a row. */
  #lastSymbol: string;
  #lastId = 0;

  constructor(broker: Broker, settings: BrokerSettings) {
    this.#broker = broker;
    this.#settings = settings;
    this.#ids = symbolIds(settings.market);
    this.#lastSymbol = settings.market.symbols[0];
  }

  get cash(): number {
    return this.#broker.ledger.cash;
  }

  get equity(): number {
    return this.#broker.equity;
  }

  get symbols(): string[] {
    return this.#broker.ledger.open.map((id) => this.#settings.market.symbols[id]);
  }

  get lotSize(): number {
    return this.#settings.lotSize;
  }

  get costRate(): number {
    return this.#settings.costs.proportionalRate;
  }

  quantity(symbol: string): number {
    return this.#broker.ledger.shares[this.#id(symbol)];
  }

  pending(symbol: string): number {
    return this.#broker.ledger.pending[this.#id(symbol)];
  }

  price(symbol: string): number {
    return this.#broker.price(this.#id(symbol));
  }

  weight(symbol: string): number {
    const quantity = this.quantity(symbol);
    return quantity === 0 ? 0 : (quantity * this.price(symbol)) / this.equity;
  }

  #id(symbol: string): number {
    if (symbol !== this.#lastSymbol) {
      this.#lastId = this.#ids.get(symbol) ?? unknownSymbol(symbol, this.#settings.market);
      this.#lastSymbol = symbol;
    }
    return this.#lastId;
  }
}
