import type { OrderRecord, OrderStatus } from "./order.js";

/** The orders that are waiting to fill. Each symbol has at most one, so that it pays one fee a day. */
export class OrderBook {
  /** Called when an order is placed, and whenever its quantity or status changes. */
  onChange: ((order: Readonly<OrderRecord>) => void) | undefined;
  /** The latest order of each symbol. Records are reused, because allocating them would be most of an order's cost. */
  readonly #latest: readonly OrderRecord[];
  #openCount = 0;
  #lastId = 0;

  constructor(symbolCount: number) {
    this.#latest = Array.from({ length: symbolCount }, (_, symbolId) => ({
      id: 0,
      symbolId,
      quantity: Number.NaN,
      status: "cancelled",
    }));
  }

  /** The open orders, by ascending symbol id. */
  listOpen(): OrderRecord[] {
    const latest = this.#latest;
    const open = new Array<OrderRecord>(this.#openCount);
    for (let id = 0, found = 0; found < open.length; id++)
      if (latest[id].status === "open") open[found++] = latest[id];
    return open;
  }

  get isEmpty(): boolean {
    return this.#openCount === 0;
  }

  find(symbolId: number): OrderRecord | undefined {
    const order = this.#latest[symbolId];
    return order.status === "open" ? order : undefined;
  }

  /** The shares that are on order. */
  pending(symbolId: number): number {
    const order = this.#latest[symbolId];
    return order.status === "open" ? order.quantity : 0;
  }

  /** Makes `quantity` all that is on order for the symbol. A quantity of 0 cancels its open order. */
  place(symbolId: number, quantity: number): void {
    const order = this.#latest[symbolId];
    if (order.status === "open") {
      if (order.quantity === quantity) return;
      this.close(order, quantity === 0 ? "cancelled" : "replaced");
    }
    if (quantity === 0) return;
    order.id = ++this.#lastId;
    order.quantity = quantity;
    order.status = "open";
    this.#openCount++;
    this.onChange?.(order);
  }

  /** Changes an order's quantity, as a split does. An order for nothing is cancelled. */
  resize(order: OrderRecord, quantity: number): void {
    if (quantity === 0) {
      this.close(order, "cancelled");
      return;
    }
    order.quantity = quantity;
    this.onChange?.(order);
  }

  close(order: OrderRecord, status: Exclude<OrderStatus, "open">): void {
    order.status = status;
    this.#openCount--;
    this.onChange?.(order);
  }
}
