import { sum } from "../statistics.js";

// A buffer of its own costs more than the arithmetic on a short vector. Short vectors are therefore cut from
// shared chunks, as Node's Buffers are. No part is handed out twice.
const CHUNK_LENGTH = 8192;
const LONGEST_SHARED = CHUNK_LENGTH / 4;

class VectorPool {
  #chunk = new ArrayBuffer(0);
  #used = CHUNK_LENGTH;

  vector(length: number): Float64Array {
    if (length > LONGEST_SHARED) return new Float64Array(length);
    const offset = this.#reserve(length);
    return new Float64Array(this.#chunk, offset, length);
  }

  integers(length: number): Int32Array {
    if (length > LONGEST_SHARED) return new Int32Array(length);
    const offset = this.#reserve((length + 1) >> 1);
    return new Int32Array(this.#chunk, offset, length);
  }

  /** The byte offset in the chunk, which it may replace, of room for `length` numbers. */
  #reserve(length: number): number {
    if (this.#used + length >= CHUNK_LENGTH) {
      this.#chunk = new ArrayBuffer(8 * CHUNK_LENGTH);
      this.#used = 0;
    }
    this.#used += length;
    return 8 * (this.#used - length);
  }
}

const passing = new VectorPool();
/** For the vectors that a result keeps, so that they do not keep passing ones alive in the same chunks. */
export const lasting: Pick<VectorPool, "vector" | "integers"> = new VectorPool();

/** A vector of zeros. One that is kept keeps its whole chunk alive, so `slice` what goes into a result. */
export function newVector(length: number): Float64Array {
  return passing.vector(length);
}

/** The same for whole numbers. */
export function newIntegers(length: number): Int32Array {
  return passing.integers(length);
}

export function copyVector(values: ArrayLike<number>): Float64Array {
  if (values.length > LONGEST_SHARED) return new Float64Array(values);
  const copy = newVector(values.length);
  copy.set(values);
  return copy;
}

// A typed array's own `map` calls its function for each entry and allocates a buffer, which takes ten times as long as
// the loops below.

/** x + times × y. */
export function addScaled(x: Float64Array, times: number, y: Float64Array): Float64Array {
  const total = newVector(x.length);
  for (let i = 0; i < x.length; i++) total[i] = x[i] + times * y[i];
  return total;
}

/** x + y. */
export function addVectors(x: Float64Array, y: Float64Array): Float64Array {
  return addScaled(x, 1, y);
}

/** x − y. */
export function subtractVectors(x: Float64Array, y: Float64Array): Float64Array {
  return addScaled(x, -1, y);
}

/** times × x. */
export function scaleVector(x: Float64Array, times: number): Float64Array {
  const scaled = newVector(x.length);
  for (let i = 0; i < x.length; i++) scaled[i] = times * x[i];
  return scaled;
}

/** x ÷ the sum of its entries. */
export function toShares(x: Float64Array): Float64Array {
  const total = sum(x);
  const shares = newVector(x.length);
  for (let i = 0; i < x.length; i++) shares[i] = x[i] / total;
  return shares;
}

/** Each entry of x times that of y. */
export function multiplyEntries(x: Float64Array, y: Float64Array): Float64Array {
  const products = newVector(x.length);
  for (let i = 0; i < x.length; i++) products[i] = x[i] * y[i];
  return products;
}

/** 1 ÷ √x for each entry, or 0 where x is not above 0. */
export function inverseRoots(x: Float64Array): Float64Array {
  const roots = newVector(x.length);
  for (let i = 0; i < x.length; i++) roots[i] = x[i] > 0 ? 1 / Math.sqrt(x[i]) : 0;
  return roots;
}
