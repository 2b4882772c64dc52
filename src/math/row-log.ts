const CHUNK_ROWS = 2048;
/** Up to this many numbers, a loop is quicker than making a view of them. */
const SHORT_COPY = 48;

/** A table of numbers that only grows. It is kept in chunks, so adding a row never copies the earlier ones. */
export class RowLog {
  length = 0;
  /** The chunk that holds the newest row. */
  cells = new Float64Array(0);
  /** Where in `cells` its rows end. */
  next = 0;
  readonly #width: number;
  readonly #chunks: Float64Array[] = [];

  constructor(width: number) {
    this.#width = width;
  }

  /** Adds a row, and returns where in `cells` to write it. */
  addRow(): number {
    const at = this.findRoom();
    this.next = at + this.#width;
    this.length++;
    return at;
  }

  /** Copies `count` rows that start at a place in `source`. */
  addRows(source: Float64Array, first: number, count: number): void {
    for (let from = first, end = first + count * this.#width; from < end; ) {
      const at = this.findRoom();
      const { cells } = this;
      const length = Math.min(end - from, cells.length - at);
      if (length > SHORT_COPY) cells.set(source.subarray(from, from + length), at);
      else for (let i = 0; i < length; i++) cells[at + i] = source[from + i];
      this.extendTo(at + length);
      from += length;
    }
  }

  /** Where in `cells` the next row goes. More may follow it up to the end of `cells`, and `extendTo` then adds them. */
  findRoom(): number {
    if (this.next === this.cells.length) this.#addChunk();
    return this.next;
  }

  extendTo(end: number): void {
    this.length += ((end - this.next) / this.#width) | 0;
    this.next = end;
  }

  #addChunk(): void {
    this.cells = new Float64Array(CHUNK_ROWS * this.#width);
    this.#chunks.push(this.cells);
    this.next = 0;
  }

  /** Writes one column of the rows from `start` up to `end` into `out`, at the places that another column gives. */
  scatter(start: number, end: number, placeColumn: number, valueColumn: number, out: Float64Array): void {
    const width = this.#width;
    for (let row = start; row < end; ) {
      const cells = this.#chunks[(row / CHUNK_ROWS) | 0];
      for (let at = (row % CHUNK_ROWS) * width; row < end && at < cells.length; at += width, row++) {
        out[cells[at + placeColumn] | 0] = cells[at + valueColumn];
      }
    }
  }

  /** Visits the rows in order, each as its chunk and its place there. */
  forEachRow(visit: (cells: Float64Array, at: number) => void): void {
    for (let row = 0; row < this.length; row++) {
      visit(this.#chunks[(row / CHUNK_ROWS) | 0], (row % CHUNK_ROWS) * this.#width);
    }
  }

  /** The same, for a reader that takes one row at a time. */
  *rows(): Generator<readonly [cells: Float64Array, at: number]> {
    for (let row = 0; row < this.length; row++)
      yield [this.#chunks[(row / CHUNK_ROWS) | 0], (row % CHUNK_ROWS) * this.#width];
  }

  get(row: number, column: number): number {
    return this.#chunks[(row / CHUNK_ROWS) | 0][(row % CHUNK_ROWS) * this.#width + column];
  }
}
