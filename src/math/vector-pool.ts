const CHUNK_LENGTH = 8192;

let chunk = new ArrayBuffer(0);
let used = CHUNK_LENGTH;

/**
 * A zeroed vector for intermediate results. A buffer of its own costs more than the arithmetic on a short
 * vector, so short ones are cut from shared chunks, as Node's `Buffer`s are. No part is handed out twice.
 */
export function pooledVector(length: number): Float64Array {
  if (length > CHUNK_LENGTH / 4) return new Float64Array(length);
  if (used + length > CHUNK_LENGTH) {
    chunk = new ArrayBuffer(8 * CHUNK_LENGTH);
    used = 0;
  }
  used += length;
  return new Float64Array(chunk, 8 * (used - length), length);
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
