import { Kernels } from "../math/wasm.js";
import type { CostModel } from "./costs.js";
import { EVENT_CELLS, FILL_CELLS, FINDING_CELLS, POSITION_CELLS } from "./kernels/layout.js";

type Exports = Record<
  | "placeColumns"
  | "placeRows"
  | "setCosts"
  | "gather"
  | "clearOrders"
  | "price"
  | "splitClosing"
  | "shrink"
  | "book"
  | "addTrade"
  | "closePosition"
  | "listHeld",
  (...values: number[]) => number
>;

/**
 * The numbers of one account, where its kernels can reach them. Making room for more fills replaces every array here, so
 * read them from this object again after anything that may fill an order.
 */
export class AccountMemory {
  /** By symbol id: the shares held, those of the plain market order, and the day's quote. */
  shares!: Float64Array;
  orders!: Float64Array;
  quotes!: Float64Array;
  /** A row for each symbol id. */
  positions!: Float64Array;
  /** The whole memory. The rest of the fields are places in it, and a kernel takes 8 times those as addresses. */
  cells!: Float64Array;
  findings = 0;
  events = 0;
  closed = 0;
  /** The first rows of the sales and of the purchases, and two single rows. */
  readonly fills = { sales: 0, purchases: 0, exit: 0, single: 0 };
  readonly #symbolCount: number;
  #kernels: Kernels<Exports> | undefined;
  readonly #start: number;
  #heldIds!: Int32Array;
  #held: Int32Array | undefined;
  #capacity = 0;

  constructor(symbolCount: number, { feeBps, feePerShare, minimumFee, slippage }: CostModel) {
    const kernels = Kernels.borrow<Exports>("account");
    this.#kernels = kernels;
    this.#symbolCount = symbolCount;
    this.#start = kernels.top;
    const end = this.#layOut(symbolCount + 1);
    this.cells.fill(0, this.#start / 8, end);
    kernels.run.setCosts(feeBps, feePerShare, minimumFee, slippage);
  }

  get run(): Exports {
    return (this.#kernels as Kernels<Exports>).run;
  }

  /** Makes room for this many sales, and as many purchases. Any that were there are lost. */
  reserve(fillCount: number): void {
    if (fillCount > this.#capacity) this.#layOut(2 * fillCount);
  }

  /** The ids of the symbols that are held, ascending. */
  get held(): Int32Array {
    this.#held ??= this.#heldIds.subarray(0, this.run.listHeld(this.#heldIds.byteOffset));
    return this.#held;
  }

  /** Call it when a position has been opened or closed. */
  forgetHeld(): void {
    this.#held = undefined;
  }

  /** Leaves the kernels to the next account. This one keeps copies of its numbers, but cannot trade any more. */
  release(): void {
    const kernels = this.#kernels as Kernels<Exports>;
    this.#held = this.#heldIds = this.held.slice();
    this.shares = this.shares.slice();
    this.orders = this.orders.slice();
    this.positions = this.positions.slice();
    this.quotes = this.cells = new Float64Array(0);
    this.#kernels = undefined;
    kernels.giveBack();
  }

  /** What lasts from day to day comes first, and so stays where it is. It returns the place at which that ends. */
  #layOut(capacity: number): number {
    const kernels = this.#kernels as Kernels<Exports>;
    const count = this.#symbolCount;
    kernels.top = this.#start;
    const allocate = (...lengths: number[]): number[] =>
      lengths.map((length) => kernels.allocate(8 * length));
    const [shares, orders, quotes, tally, held] = allocate(count, count, count, count, count + 1);
    const [positions, findings] = allocate(count * POSITION_CELLS, FINDING_CELLS);
    const [events, closed] = allocate(capacity * EVENT_CELLS, capacity * POSITION_CELLS);
    const [sales, purchases, exit, single] = allocate(
      ...[capacity, capacity, 1, 1].map((rows) => rows * FILL_CELLS),
    );
    kernels.run.placeColumns(count, shares, orders, quotes, tally);
    kernels.run.placeRows(positions, events, closed, findings);
    this.#capacity = capacity;
    this.#held = undefined;
    this.cells = kernels.numbers;
    this.shares = kernels.f64(shares, count);
    this.orders = kernels.f64(orders, count);
    this.quotes = kernels.f64(quotes, count);
    this.positions = kernels.f64(positions, count * POSITION_CELLS);
    this.#heldIds = kernels.i32(held, count + 1);
    [this.findings, this.events, this.closed] = [findings >> 3, events >> 3, closed >> 3];
    Object.assign(this.fills, {
      sales: sales >> 3,
      purchases: purchases >> 3,
      exit: exit >> 3,
      single: single >> 3,
    });
    return this.events;
  }
}
