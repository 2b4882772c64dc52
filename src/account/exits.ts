import type { Fill } from "./events.js";
import { fitToPosition } from "./kernels/lots.js";
import type { Ledger } from "./ledger.js";
import { type ExitRule, OrderRecord } from "./order.js";
import type { OrderBook } from "./order-book.js";

type ExitKind = "stop-loss" | "take-profit";

/** Keeps stop-losses and take-profits in step with the positions that they close. */
export class Exits {
  #rules: readonly ExitRule[] = [];
  readonly #ledger: Ledger;
  readonly #orders: OrderBook;

  constructor(ledger: Ledger, orders: OrderBook) {
    this.#ledger = ledger;
    this.#orders = orders;
  }

  get rules(): readonly ExitRule[] {
    return this.#rules;
  }

  get hasRules(): boolean {
    return this.#rules.length > 0;
  }

  /** The exits of any earlier rules give way to those of these. */
  setRules(rules: readonly ExitRule[]): void {
    for (const order of this.#orders.listResting()) if (order.rule) this.#orders.close(order, "cancelled");
    this.#rules = rules;
    this.review(this.#ledger.held);
  }

  /** Brings the exits of these symbols into step with their positions, as a fill does. */
  review(symbolIds: Iterable<number>): void {
    for (const symbolId of symbolIds) {
      this.#fit(symbolId);
      if (this.#ledger.shares(symbolId) !== 0) this.#applyRules(symbolId, []);
    }
  }

  /** Call it once a fill is booked. It returns the new or moved exits that may still fire on the same bar. */
  follow({ order, quantity }: Fill): OrderRecord[] {
    const orders = this.#orders;
    const { symbolId, sibling } = order;
    const shares = this.#ledger.shares(symbolId);
    if (sibling && order.status !== "open") orders.close(sibling, "cancelled");
    this.#fit(symbolId);
    const live: OrderRecord[] = [];
    const closing = fitToPosition(-quantity, shares);
    if (closing !== 0) {
      const stop = this.#place(symbolId, "stop-loss", closing, order.stopLoss);
      const target = this.#place(symbolId, "take-profit", closing, order.takeProfit);
      if (stop) live.push(stop);
      if (stop && target) [stop.sibling, target.sibling] = [target, stop];
    }
    if (shares !== 0) this.#applyRules(symbolId, live);
    return live;
  }

  #fit(symbolId: number): void {
    for (const exit of this.#orders.findResting(symbolId)) {
      const fitted = exit.isExit
        ? fitToPosition(exit.quantity, this.#ledger.shares(symbolId))
        : exit.quantity;
      if (fitted !== exit.quantity) this.#orders.resize(exit, fitted);
    }
  }

  #applyRules(symbolId: number, live: OrderRecord[]): void {
    const shares = this.#ledger.shares(symbolId);
    for (const rule of this.#rules) {
      const { stopLoss, takeProfit } = rule(symbolId, shares, this.#ledger.positions.entryPrice(symbolId));
      this.#keep(rule, symbolId, "stop-loss", stopLoss, live);
      this.#keep(rule, symbolId, "take-profit", takeProfit, live);
    }
  }

  /** Places, moves or cancels one of a rule's exits. */
  #keep(rule: ExitRule, symbolId: number, kind: ExitKind, price = Number.NaN, live: OrderRecord[]): void {
    const orders = this.#orders;
    const quantity = -this.#ledger.shares(symbolId);
    const standing = orders.findResting(symbolId).find((order) => order.rule === rule && order.kind === kind);
    if (standing) {
      setPrice(standing, price);
      orders.resize(standing, price > 0 ? quantity : 0);
      live.push(standing);
      return;
    }
    const placed = this.#place(symbolId, kind, quantity, price);
    if (!placed) return;
    placed.rule = rule;
    if (kind === "stop-loss") live.push(placed);
  }

  #place(symbolId: number, kind: ExitKind, quantity: number, price: number): OrderRecord | undefined {
    if (!(price > 0)) return undefined;
    const exit = new OrderRecord(symbolId, kind);
    exit.quantity = quantity;
    setPrice(exit, price);
    this.#orders.placeResting(exit);
    return exit;
  }
}

function setPrice(exit: OrderRecord, price: number): void {
  if (exit.kind === "stop-loss") exit.stop = price;
  else exit.limit = price;
}
