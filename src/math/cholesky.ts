import { withLinalg } from "./linalg.js";
import type { Matrix } from "./matrix.js";

/** A pivot below this share of its diagonal entry is rounding error: the row repeats earlier ones. */
const PIVOT_TOLERANCE = 1e-12;

/** The factor L of a symmetric n × n matrix A = LLᵀ. */
export class Cholesky {
  /** The rows that are combinations of earlier rows. Solutions are zero there. */
  readonly dependentRows: number[] = [];
  readonly #lower: Float64Array;
  readonly #reciprocals: Float64Array;

  /**
   * Factorises a positive semi-definite matrix that need not exist in full: `write` puts its entry (i, j),
   * for j ≤ i, at `triangle[i(i + 1) ÷ 2 + j]`.
   */
  constructor(n: number, write: (triangle: Float64Array) => void) {
    const entries = (n * (n + 1)) / 2;
    const factor = withLinalg((kernels) => {
      const address = kernels.allocate(8 * (entries + n));
      const memory = kernels.f64(address, entries + n);
      write(memory);
      kernels.run.factorise(address, n, address + 8 * entries, PIVOT_TOLERANCE);
      return memory.slice();
    });
    this.#lower = factor;
    this.#reciprocals = factor.subarray(entries);
    for (let i = 0; i < n; i++) if (this.#reciprocals[i] === 0) this.dependentRows.push(i);
  }

  /** ln det A. */
  get logDeterminant(): number {
    return this.#reciprocals.reduce((total, reciprocal) => total - 2 * Math.log(reciprocal), 0);
  }

  /** L⁻¹b. */
  solveLower(b: Float64Array): Float64Array {
    const lower = this.#lower;
    const reciprocals = this.#reciprocals;
    const x = b.slice();
    let i = x.length % 2;
    if (i === 1) x[0] *= reciprocals[0];
    for (; i < x.length; i += 2) {
      const row = (i * (i + 1)) >>> 1;
      const next = row + i + 1;
      let first = x[i];
      let second = x[i + 1];
      for (let j = 0; j < i; j++) {
        first -= lower[row + j] * x[j];
        second -= lower[next + j] * x[j];
      }
      x[i] = first * reciprocals[i];
      x[i + 1] = (second - lower[next + i] * x[i]) * reciprocals[i + 1];
    }
    return x;
  }

  /** A⁻¹b. */
  solve(b: Float64Array): Float64Array {
    const lower = this.#lower;
    const reciprocals = this.#reciprocals;
    const x = this.solveLower(b);
    let i = x.length - 2;
    for (; i >= 0; i -= 2) {
      const row = (i * (i + 1)) >>> 1;
      const next = row + i + 1;
      const second = x[i + 1] * reciprocals[i + 1];
      const first = (x[i] - lower[next + i] * second) * reciprocals[i];
      x[i] = first;
      x[i + 1] = second;
      for (let j = 0; j < i; j++) x[j] -= lower[row + j] * first + lower[next + j] * second;
    }
    if (i === -1) x[0] *= reciprocals[0];
    return x;
  }
}

/** Factorises a symmetric matrix, or gives `undefined` if it is not numerically positive definite. */
export function cholesky({ rows, data }: Matrix): Cholesky | undefined {
  const factor = new Cholesky(rows, (triangle) => {
    for (let i = 0, at = 0; i < rows; i++) {
      for (let j = 0; j <= i; j++) triangle[at++] = data[i * rows + j];
    }
  });
  return factor.dependentRows.length === 0 ? factor : undefined;
}
