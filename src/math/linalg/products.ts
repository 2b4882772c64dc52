import type { Matrix } from "./matrix.js";
import { withLinalg } from "./workspace.js";

/** Ax, for A of rows × columns and x of length columns. */
export function multiplyVector({ rows, columns, data }: Matrix, vector: Float64Array): Float64Array {
  return withLinalg((kernels) => {
    const out = kernels.allocate(8 * rows);
    kernels.run.multiply(kernels.place(data), rows, columns, kernels.copyIn(vector), out);
    return kernels.copyOut(out, rows);
  });
}

/** Aᵀx, at a cost that grows with the number of x's entries that are not zero. */
export function multiplyTransposed({ rows, columns, data }: Matrix, vector: Float64Array): Float64Array {
  return withLinalg((kernels) => {
    const out = kernels.allocate(8 * columns);
    kernels.run.multiplyTransposed(kernels.place(data), rows, columns, kernels.copyIn(vector), out);
    return kernels.copyOut(out, columns);
  });
}

/** AAᵀ. */
export function rowProducts(matrix: Matrix): Matrix {
  const { rows } = matrix;
  return withLinalg((kernels) => {
    const out = kernels.rowProducts(kernels.placeMatrix(matrix));
    return { rows, columns: rows, data: kernels.copyOut(out, rows * rows) };
  });
}

/** Aᵀ diag(scales)² A. */
export function columnProducts(matrix: Matrix, scales: Float64Array): Matrix {
  const { columns } = matrix;
  return withLinalg((kernels) => {
    const out = kernels.columnProducts(kernels.placeMatrix(matrix), scales);
    return { rows: columns, columns, data: kernels.copyOut(out, columns * columns) };
  });
}
