import type { AccountMemory } from "./account-memory.js";
import type { CostModel } from "./costs.js";
import type { Fill } from "./events.js";
import { FEE, FILL_CELLS, IMPACT, PRICE, QUANTITY, QUOTE, SYMBOL, WORST_PRICE } from "./kernels/layout.js";
import type { OrderRecord } from "./order.js";

/** Fills that are made together, as rows of the account's memory. Those of plain market orders come first. */
export class Fills {
  count = 0;
  /** What the orders were for, at their quotes. */
  orderedValue = 0;
  /** The orders of the other rows. */
  readonly resting: OrderRecord[] = [];
  readonly #memory: AccountMemory;
  readonly #name: keyof AccountMemory["fills"];
  #first = 0;

  constructor(memory: AccountMemory, name: keyof AccountMemory["fills"]) {
    this.#memory = memory;
    this.#name = name;
  }

  /** Where the kernels find the first row. */
  get address(): number {
    return 8 * this.#first;
  }

  get marketCount(): number {
    return this.count - this.resting.length;
  }

  get(row: number, cell: number): number {
    return this.#memory.cells[this.#first + row * FILL_CELLS + cell];
  }

  set(row: number, cell: number, value: number): void {
    this.#memory.cells[this.#first + row * FILL_CELLS + cell] = value;
  }

  symbolId(row: number): number {
    return this.get(row, SYMBOL) | 0;
  }

  clear(): this {
    this.#memory.borrow();
    this.#first = this.#memory.fills[this.#name];
    this.count = 0;
    this.orderedValue = 0;
    while (this.resting.length > 0) this.resting.pop();
    return this;
  }

  /** `worstPrice` is that at which slippage stops, or NaN. */
  add(order: OrderRecord, quantity: number, quote: number, worstPrice: number): this {
    const row = this.count++;
    this.resting.push(order);
    this.set(row, SYMBOL, order.symbolId);
    this.set(row, QUANTITY, quantity);
    this.set(row, QUOTE, quote);
    this.set(row, WORST_PRICE, worstPrice);
    this.orderedValue += Math.abs(quantity) * quote;
    return this;
  }

  /** Makes this fill the only row. */
  hold({ order, quantity, quote, price, fee }: Fill): this {
    this.clear().add(order, quantity, quote, Number.NaN);
    this.set(0, PRICE, price);
    this.set(0, FEE, fee);
    return this;
  }

  read(row: number, order: OrderRecord): Fill {
    return {
      type: "fill",
      order,
      quantity: this.get(row, QUANTITY),
      quote: this.get(row, QUOTE),
      price: this.get(row, PRICE),
      fee: this.get(row, FEE),
    };
  }

  /** Works out the prices and fees of some rows at a calendar index. It returns what they leave of `cash`. */
  price({ impact }: CostModel, index: number, cash = 0, start = 0, end = this.count): number {
    if (start === end) return cash;
    for (let row = start; impact && row < end; row++) {
      this.set(row, IMPACT, impact(this.symbolId(row), index, this.get(row, QUANTITY)));
    }
    return this.#memory.run.price(this.address + 8 * start * FILL_CELLS, end - start, cash, impact ? 1 : 0);
  }

  /** Sets each row's closing and opening parts, and says whether any closes a position. */
  splitClosing(): boolean {
    return this.#memory.run.splitClosing(this.address, this.count) === 1;
  }

  /** Scales each row's opening part. */
  shrink(scale: number, lotSize: number): void {
    this.#memory.run.shrink(this.address, this.count, scale, lotSize);
  }
}
