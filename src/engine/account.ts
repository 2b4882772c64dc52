import type { Broker, BrokerSettings } from "./broker.js";
import type { Account } from "./stages.js";
import { SymbolTable, unknownSymbol } from "./symbol-table.js";

/** The broker's books, as stages may read them. */
export class AccountView implements Account {
  readonly #broker: Broker;
  readonly #settings: BrokerSettings;
  readonly #ids: SymbolTable;

  constructor(broker: Broker, settings: BrokerSettings) {
    this.#broker = broker;
    this.#settings = settings;
    this.#ids = SymbolTable.of(settings.market);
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
    return this.#ids.find(symbol) ?? unknownSymbol(symbol, this.#settings.market);
  }
}
