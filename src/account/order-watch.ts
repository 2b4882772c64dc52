import type { OrderRecord } from "./order.js";

const AT_ONCE = -1;
const NEVER = -2;

/** Says which resting orders must be looked at on each day, so that one that is far from the price costs nothing. */
export class OrderWatch {
  /** Those that have been placed or changed since the last look. */
  #changed: OrderRecord[] = [];
  /** By calendar index. An entry is stale unless the order's `nextLook` agrees with it. */
  readonly #later: (OrderRecord[] | undefined)[] = [];

  /** Has the order looked at on the next day. */
  add(order: OrderRecord): void {
    order.quietUntil = 0;
    if (order.nextLook === AT_ONCE) return;
    order.nextLook = AT_ONCE;
    this.#changed.push(order);
  }

  defer(order: OrderRecord, index: number): void {
    order.nextLook = index;
    const later = this.#later;
    while (later.length <= index) later.push(undefined);
    later[index] ??= [];
    later[index].push(order);
  }

  /** The open orders that are due. Each must be deferred to be seen again. */
  take(index: number): OrderRecord[] {
    const due: OrderRecord[] = [];
    collect(this.#later[index], index, due);
    collect(this.#changed, AT_ONCE, due);
    if (index < this.#later.length) this.#later[index] = undefined;
    this.#changed = [];
    return due;
  }
}

function collect(orders: readonly OrderRecord[] | undefined, nextLook: number, due: OrderRecord[]): void {
  if (!orders) return;
  for (let i = 0; i < orders.length; i++) {
    const order = orders[i];
    if (order.nextLook !== nextLook || order.status !== "open") continue;
    order.nextLook = NEVER;
    due.push(order);
  }
}
