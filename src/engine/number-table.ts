const BLOCK_BITS = 9;
const BLOCK_ROWS = 1 << BLOCK_BITS;

/** A growing log of rows of numbers, which costs no object for each row. */
export class NumberTable {
  length = 0;
  /** The block that holds the last row. */
  block = new Float64Array(0);
  readonly #width: number;
  readonly #blocks: Float64Array[] = [];

  constructor(width: number) {
    this.#width = width;
  }

  /** Appends a row, and returns where its cells are to be written in `block`. */
  addRow(): number {
    const row = this.length++ & (BLOCK_ROWS - 1);
    if (row === 0) {
      this.block = new Float64Array(BLOCK_ROWS * this.#width);
      this.#blocks.push(this.block);
    }
    return row * this.#width;
  }

  cell(row: number, column: number): number {
    return this.#blocks[row >>> BLOCK_BITS][(row & (BLOCK_ROWS - 1)) * this.#width + column];
  }
}
