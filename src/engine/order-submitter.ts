import type { Order } from "../account/order.js";
import { BELOW_ONE_LOT } from "../account/warnings.js";
import { InputError } from "../core/errors.js";
import type { Market } from "../data/market.js";
import type { TradingDay } from "./days.js";
import { InstructionChecker } from "./instruction-checker.js";
import { findOrderFault, isPlain } from "./order-terms.js";

/** Checks the orders of one source, and submits them to the broker. */
export class OrderSubmitter {
  readonly #checker: InstructionChecker;
  readonly #source: string;
  readonly #isExecution: boolean;

  constructor(market: Market, source: "onBar()" | "onFill()" | "the execution model's orders()") {
    this.#checker = new InstructionChecker(market, "an order");
    this.#source = source;
    this.#isExecution = !source.startsWith("on");
  }

  submit(orders: readonly Order[], today: TradingDay): void {
    if (!Array.isArray(orders)) this.#refuse(today);
    const { index, run } = today;
    const { broker } = run;
    for (let i = 0; i < orders.length; i++) {
      const order = orders[i];
      if (typeof order?.symbol !== "string") this.#refuse(today);
      const id = this.#checker.check(index, order.symbol, order.quantity);
      if (isPlain(order)) broker.submit(id, order.quantity);
      else this.#submitWithTerms(id, order, today);
      if (!this.#isExecution) this.#checkSize(id, order, today);
    }
  }

  #submitWithTerms(id: number, order: Order, { index, run: { broker } }: TradingDay): void {
    const fault = findOrderFault(order, broker.closes.at(id, index));
    if (fault) this.#checker.refuse(index, order.symbol, fault);
    broker.submitResting(id, order, this.#isExecution);
  }

  #checkSize(id: number, { quantity }: Order, { run: { broker } }: TradingDay): void {
    const isTooSmall = quantity !== 0 && Math.abs(quantity) < broker.settings.lotSize;
    if (isTooSmall && quantity !== -broker.ledger.shares(id)) broker.warn(BELOW_ONE_LOT, [id]);
  }

  #refuse({ date }: TradingDay): never {
    throw new InputError(
      `On ${date}, ${this.#source} did not return an array of orders, each with a symbol and a quantity.`,
    );
  }
}
