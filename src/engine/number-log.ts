const FIRST_BLOCK_LENGTH = 1 << 10;
const LAST_BLOCK_LENGTH = 1 << 16;

/** Hands out room for a log of numbers, which costs no object for each of them. */
export class NumberLog {
  #block = new Float64Array(FIRST_BLOCK_LENGTH);
  #used = 0;

  take(length: number): Float64Array {
    if (this.#used + length > this.#block.length) {
      this.#block = new Float64Array(Math.max(Math.min(2 * this.#block.length, LAST_BLOCK_LENGTH), length));
      this.#used = 0;
    }
    this.#used += length;
    return new Float64Array(this.#block.buffer, 8 * (this.#used - length), length);
  }
}
