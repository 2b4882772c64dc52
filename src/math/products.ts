import { withLinalg } from "./linalg.js";
import type { Matrix } from "./matrix.js";

/** Ax, for A of rows × columns and x of length columns. */
export function multiplyVector({ rows, columns, data }: Matrix, vector: Float64Array): Float64Array {
  return withLinalg((kernels) => {
    const out = kernels.allocate(8 * rows);
    kernels.run.multiply(kernels.copyIn(data), rows, columns, kernels.copyIn(vector), out);
    return kernels.copyOut(out, rows);
  });
}
