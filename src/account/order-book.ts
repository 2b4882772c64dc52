import type { AccountMemory } from "./account-memory.js";
import type { Fills } from "./fills.js";
import { OrderRecord, type OrderStatus } from "./order.js";
import { OrderWatch } from "./order-watch.js";

const NONE: readonly OrderRecord[] = [];

/**
 * The orders that are waiting to fill. A symbol's plain market orders are merged into one, so that it pays one fee a
 * day. Any order with further terms rests as it was given.
 */
export class OrderBook {
  /** Called when an order is placed, and whenever its quantity or status changes, or a split changes its prices. */
  onChange: ((order: OrderRecord) => void) | undefined;
  readonly watch = new OrderWatch();
  restingCount = 0;
  marketCount = 0;
  /** The id of the latest order. */
  lastId = 0;
  /** Its `orders` column holds the quantity of each symbol's market order, or 0. */
  readonly #memory: AccountMemory;
  /** By symbol id: that order's id, and the record that stands for it once one is asked for. */
  readonly #marketIds: Int32Array;
  readonly #marketRecords: (OrderRecord | undefined)[];
  /** In the order of placing. Closed ones are dropped when it is next listed. */
  #resting: OrderRecord[] = [];
  /** By symbol id. A list is replaced and never changed, so it can be looped over while its orders close. */
  readonly #restingBySymbol: (readonly OrderRecord[])[];

  constructor(memory: AccountMemory) {
    const symbolCount = memory.orders.length;
    this.#memory = memory;
    this.#marketIds = new Int32Array(symbolCount);
    this.#marketRecords = new Array(symbolCount).fill(undefined);
    this.#restingBySymbol = new Array(symbolCount).fill(NONE);
  }

  get isEmpty(): boolean {
    return this.marketCount === 0 && this.restingCount === 0;
  }

  /** The open market orders, by ascending symbol id. */
  listMarket(): OrderRecord[] {
    const shares = this.#memory.orders;
    const open = new Array<OrderRecord>(this.marketCount);
    for (let id = 0, found = 0; found < open.length; id++)
      if (shares[id] !== 0) open[found++] = this.recordMarket(id);
    return open;
  }

  /** Writes the symbol's open market order into a record. Its next one will use the same record. */
  recordMarket(symbolId: number): OrderRecord {
    this.#marketRecords[symbolId] ??= new OrderRecord(symbolId, "market");
    const order = this.#marketRecords[symbolId];
    order.id = this.#marketIds[symbolId];
    order.quantity = this.#memory.orders[symbolId];
    order.status = "open";
    return order;
  }

  listResting(): readonly OrderRecord[] {
    const resting = this.#resting;
    if (resting.length === this.restingCount) return resting;
    const open = new Array<OrderRecord>(this.restingCount);
    for (let i = 0, found = 0; found < open.length; i++)
      if (resting[i].status === "open") open[found++] = resting[i];
    this.#resting = open;
    return open;
  }

  /** Every open order, oldest first. */
  listOpen(): OrderRecord[] {
    return [...this.listMarket(), ...this.listResting()].sort((a, b) => a.id - b.id);
  }

  findResting(symbolId: number): readonly OrderRecord[] {
    return this.#restingBySymbol[symbolId];
  }

  hasOpen(symbolId: number): boolean {
    return this.#memory.orders[symbolId] !== 0 || this.#restingBySymbol[symbolId] !== NONE;
  }

  findOpen(symbolId: number): readonly OrderRecord[] {
    const resting = this.#restingBySymbol[symbolId];
    return this.#memory.orders[symbolId] === 0 ? resting : [this.recordMarket(symbolId), ...resting];
  }

  /** The shares of the symbol's market order. */
  marketShares(symbolId: number): number {
    return this.#memory.orders[symbolId];
  }

  /** The same, with the shares of those resting orders that count. */
  countPending(symbolId: number, counts: (order: OrderRecord) => boolean): number {
    let shares = this.#memory.orders[symbolId];
    if (this.restingCount === 0) return shares;
    for (const order of this.#restingBySymbol[symbolId]) if (counts(order)) shares += order.quantity;
    return shares;
  }

  /** Makes `quantity` the symbol's market order. A quantity of 0 cancels it. */
  placeMarket(symbolId: number, quantity: number): void {
    const before = this.#memory.orders[symbolId];
    if (before === quantity) return;
    if (before !== 0) this.close(this.recordMarket(symbolId), quantity === 0 ? "cancelled" : "replaced");
    if (quantity === 0) return;
    this.#memory.orders[symbolId] = quantity;
    this.#marketIds[symbolId] = ++this.lastId;
    this.marketCount++;
    this.onChange?.(this.recordMarket(symbolId));
  }

  /** The same for the first `count` of these symbols, for a book that has no market order and that nobody follows. */
  placeMarkets(symbolIds: Int32Array, quantities: Float64Array, count: number): void {
    const shares = this.#memory.orders;
    const ids = this.#marketIds;
    let id = this.lastId;
    for (let i = 0; i < count; i++) {
      const symbolId = symbolIds[i];
      const quantity = quantities[i];
      id += +(quantity !== 0);
      shares[symbolId] = quantity;
      ids[symbolId] = id;
    }
    this.marketCount = id - this.lastId;
    this.lastId = id;
  }

  /** Ends the market orders of these fills, for a book that nobody follows. */
  clearMarket({ address, count }: Fills): void {
    this.#memory.run.clearOrders(address, count);
    this.marketCount -= count;
  }

  placeResting(order: OrderRecord): void {
    if (this.#resting.length > 2 * this.restingCount + 64) this.listResting();
    this.#resting.push(order);
    this.watch.add(order);
    this.#restingBySymbol[order.symbolId] = [...this.#restingBySymbol[order.symbolId], order];
    this.restingCount++;
    order.id = ++this.lastId;
    order.status = "open";
    this.onChange?.(order);
  }

  /** Changes an order's quantity. An order for nothing is cancelled. */
  resize(order: OrderRecord, quantity: number): void {
    if (quantity === 0) {
      this.close(order, "cancelled");
      return;
    }
    order.quantity = quantity;
    if (order === this.#marketRecords[order.symbolId]) this.#memory.orders[order.symbolId] = quantity;
    else this.watch.add(order);
    this.onChange?.(order);
  }

  /** An order that is closed already is left as it is. */
  close(order: OrderRecord, status: Exclude<OrderStatus, "open">): void {
    if (order.status !== "open") return;
    order.status = status;
    if (order === this.#marketRecords[order.symbolId]) {
      this.#memory.orders[order.symbolId] = 0;
      this.marketCount--;
    } else this.#dropResting(order);
    this.onChange?.(order);
  }

  #dropResting(order: OrderRecord): void {
    const own = this.#restingBySymbol[order.symbolId];
    this.#restingBySymbol[order.symbolId] = own.length === 1 ? NONE : own.filter((other) => other !== order);
    this.restingCount--;
  }
}
