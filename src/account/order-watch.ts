import { append } from "../core/lists.js";
import type { OrderRecord } from "./order.js";

const AT_ONCE = -1;
const NEVER = -2;

/** Says which resting orders must be looked at on each day, so that one that is far from the price costs nothing. */
export class OrderWatch {
  /** Those that have been placed or changed since the last look. */
  #changed: OrderRecord[] = [];
  /** By calendar index. An entry is stale unless the order's `nextLook` agrees with it. */
  readonly #later = new Map<number, OrderRecord[]>();

  /** Has the order looked at on the next day. */
  add(order: OrderRecord): void {
    order.quietUntil = 0;
    if (order.nextLook === AT_ONCE) return;
    order.nextLook = AT_ONCE;
    this.#changed.push(order);
  }

  defer(order: OrderRecord, index: number): void {
    order.nextLook = index;
    append(this.#later, index, order);
  }

  /** The open orders that are due. Each must be deferred to be seen again. */
  take(index: number): OrderRecord[] {
    const due: OrderRecord[] = [];
    const collect = (orders: readonly OrderRecord[], nextLook: number): void => {
      for (const order of orders) {
        if (order.status !== "open" || order.nextLook !== nextLook) continue;
        order.nextLook = NEVER;
        due.push(order);
      }
    };
    collect(this.#later.get(index) ?? [], index);
    collect(this.#changed, AT_ONCE);
    this.#later.delete(index);
    this.#changed = [];
    return due;
  }
}
