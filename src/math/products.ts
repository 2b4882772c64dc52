import type { Matrix } from "./matrix.js";

/** Ax, for A of rows × columns and x of length columns. */
export function multiplyVector({ rows, columns, data }: Matrix, vector: Float64Array): Float64Array {
  const product = new Float64Array(rows);
  const last = rows - 1;
  for (let i = 0; i < rows; i += 4) {
    const second = Math.min(i + 1, last);
    const third = Math.min(i + 2, last);
    const fourth = Math.min(i + 3, last);
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let j = 0; j < columns; j++) {
      const x = vector[j];
      a += data[i * columns + j] * x;
      b += data[second * columns + j] * x;
      c += data[third * columns + j] * x;
      d += data[fourth * columns + j] * x;
    }
    product[i] = a;
    product[second] = b;
    product[third] = c;
    product[fourth] = d;
  }
  return product;
}
