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

const NO_CELLS = new Float64Array(0);

/**
 * The numbers of one account. While it trades they lie in the memory of borrowed kernels, and otherwise in arrays of their
 * own. Each move replaces every array here, so read them from this object again after anything that may trade.
 */
export class AccountMemory {
  /** By symbol id: the shares held, and those of the plain market order. */
  shares: Float64Array;
  orders: Float64Array;
  /** A row for each symbol id. */
  positions: Float64Array;

  // These hold only while the kernels are borrowed.
  /** By symbol id, the day's quote. */
  quotes: Float64Array = NO_CELLS;
  /** The whole memory. The next fields are places in it, and a kernel takes 8 times a place as its address. */
  cells: Float64Array = NO_CELLS;
  findings = 0;
  events = 0;
  closed = 0;
  /** The first rows of the sales and of the purchases, and two single rows. */
  readonly fills = { sales: 0, purchases: 0, spare: 0, given: 0 };

  readonly #symbolCount: number;
  readonly #costs: CostModel;
  #kernels: Kernels<Exports> | undefined;
  #capacity = 0;
  #heldAddress = 0;
  #held: Int32Array | undefined = new Int32Array(0);

  constructor(symbolCount: number, costs: CostModel) {
    this.#symbolCount = symbolCount;
    this.#costs = costs;
    this.shares = new Float64Array(symbolCount);
    this.orders = new Float64Array(symbolCount);
    this.positions = new Float64Array(symbolCount * POSITION_CELLS);
  }

  get run(): Exports {
    return this.borrow().run;
  }

  /** The ids of the symbols that are held, ascending. The list is written over once a position has opened or closed. */
  get held(): Int32Array {
    if (this.#held) return this.#held;
    const kernels = this.borrow();
    this.#held = kernels.i32(this.#heldAddress, kernels.run.listHeld(this.#heldAddress));
    return this.#held;
  }

  /** Call it when a position has been opened or closed. */
  forgetHeld(): void {
    this.#held = undefined;
  }

  /** Moves the numbers into the kernels' memory, unless they are there. */
  borrow(): Kernels<Exports> {
    return this.#kernels ?? this.#moveIn(this.#symbolCount + 1);
  }

  /** The same, with room for this many sales and as many purchases. Any that were there are lost. */
  reserve(fillCount: number): void {
    if (fillCount <= this.#capacity) return;
    const capacity = Math.max(fillCount, 2 * this.#capacity);
    this.release();
    this.#moveIn(capacity);
  }

  /** Moves the numbers out, and leaves the kernels to another account. Call it when there is nothing more to trade. */
  release(): void {
    if (!this.#kernels) return;
    this.#held = this.held.slice();
    this.shares = this.shares.slice();
    this.orders = this.orders.slice();
    this.positions = this.positions.slice();
    this.quotes = this.cells = NO_CELLS;
    this.#capacity = 0;
    this.#kernels.giveBack();
    this.#kernels = undefined;
  }

  #moveIn(capacity: number): Kernels<Exports> {
    const kernels = Kernels.borrow<Exports>("account");
    const count = this.#symbolCount;
    const allocate = (length: number): number => kernels.allocate(8 * length);
    const [shares, orders, positions] = [this.shares, this.orders, this.positions].map((own) =>
      kernels.copyIn(own),
    );
    const [quotes, tally, held, findings] = [count, count, count + 1, FINDING_CELLS].map(allocate);
    const [events, closed] = [capacity * EVENT_CELLS, capacity * POSITION_CELLS].map(allocate);
    const [sales, purchases, spare, given] = [capacity, capacity, 1, 1].map(
      (rows) => allocate(rows * FILL_CELLS) >> 3,
    );
    const { feeBps, feePerShare, minimumFee, slippage } = this.#costs;
    kernels.run.placeColumns(count, shares, orders, quotes, tally);
    kernels.run.placeRows(positions, events, closed, findings);
    kernels.run.setCosts(feeBps, feePerShare, minimumFee, slippage);

    this.cells = kernels.numbers.fill(0, tally / 8, events / 8);
    this.shares = kernels.f64(shares, count);
    this.orders = kernels.f64(orders, count);
    this.quotes = kernels.f64(quotes, count);
    this.positions = kernels.f64(positions, count * POSITION_CELLS);
    [this.findings, this.events, this.closed] = [findings >> 3, events >> 3, closed >> 3];
    Object.assign(this.fills, { sales, purchases, spare, given });
    this.#capacity = capacity;
    this.#heldAddress = held;
    this.#kernels = kernels;
    return kernels;
  }
}
