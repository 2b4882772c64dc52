const CHUNK_LENGTH = 8192;

/**
 * Hands out zeroed vectors. A buffer of its own costs more than the arithmetic on a short vector, so short ones
 * are cut from shared chunks, as Node's `Buffer`s are. No part is handed out twice, and one that is kept keeps
 * its whole chunk alive.
 */
export class VectorPool {
  #chunk = new ArrayBuffer(0);
  #used = CHUNK_LENGTH;

  take(length: number): Float64Array {
    if (length > CHUNK_LENGTH / 4) return new Float64Array(length);
    if (this.#used + length >= CHUNK_LENGTH) {
      this.#chunk = new ArrayBuffer(8 * CHUNK_LENGTH);
      this.#used = 0;
    }
    this.#used += length;
    return new Float64Array(this.#chunk, 8 * (this.#used - length), length);
  }
}

const intermediates = new VectorPool();

/** A zeroed vector for intermediate results. */
export function pooledVector(length: number): Float64Array {
  return intermediates.take(length);
}

export function pooledCopy(values: ArrayLike<number>): Float64Array {
  if (values.length > CHUNK_LENGTH / 4) return new Float64Array(values);
  const copy = pooledVector(values.length);
  copy.set(values);
  return copy;
}

/** x + y. */
export function added(x: Float64Array, y: Float64Array): Float64Array {
  const total = pooledVector(x.length);
  for (let i = 0; i < x.length; i++) total[i] = x[i] + y[i];
  return total;
}
