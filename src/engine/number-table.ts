const BLOCK_BITS = 9;
const BLOCK_ROWS = 1 << BLOCK_BITS;

/** A growing log of numbers about one symbol on one day, which costs no object for each row. */
export class NumberTable {
  length = 0;
  readonly #width: number;
  readonly #blocks: Float64Array[] = [];
  #block = new Float64Array(0);
  #offset = 0;

  constructor(width: number) {
    this.#width = width;
  }

  /** Appends one cell. Rows are written from left to right, and then ended. */
  add(value: number): this {
    if (this.#offset === this.#block.length) {
      this.#block = new Float64Array(BLOCK_ROWS * this.#width);
      this.#blocks.push(this.#block);
      this.#offset = 0;
    }
    this.#block[this.#offset++] = value;
    return this;
  }

  endRow(): void {
    this.length++;
  }

  cell(row: number, column: number): number {
    return this.#blocks[row >>> BLOCK_BITS][(row & (BLOCK_ROWS - 1)) * this.#width + column];
  }
}
