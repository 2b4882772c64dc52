import { type Linalg, withLinalg } from "./linalg.js";
import type { Matrix } from "./matrix.js";
import { pooledCopy } from "./vector-pool.js";

/** A pivot below this share of its diagonal entry is rounding error: the row repeats earlier ones. */
const PIVOT_TOLERANCE = 1e-12;

/** The factor L of a symmetric n × n matrix A = LLᵀ. */
export class Cholesky {
  /** The rows that are combinations of earlier rows. Solutions are zero there. */
  readonly dependentRows: number[] = [];
  readonly #size: number;
  /** The packed triangle, and then the reciprocals of its diagonal. */
  readonly #lower: Float64Array;

  /**
   * Factorises a positive semi-definite matrix that need not exist in full: `write` puts its entry (i, j),
   * for j ≤ i, at `triangle[i(i + 1) ÷ 2 + j]`.
   */
  constructor(n: number, write: (triangle: Float64Array) => void, tolerance = PIVOT_TOLERANCE) {
    const entries = (n * (n + 1)) / 2;
    this.#size = n;
    this.#lower = withLinalg((kernels) => {
      const address = kernels.allocate(8 * (entries + n));
      const panels = kernels.allocate(kernels.run.trianglePanel(n + 3));
      const memory = kernels.f64(address, entries + n);
      write(memory);
      kernels.run.factorise(address, n, address + 8 * entries, tolerance, panels);
      return pooledCopy(memory);
    });
    for (let i = 0; i < n; i++) if (this.#lower[entries + i] === 0) this.dependentRows.push(i);
  }

  /** Of A + diag(extra), where A is in the kernels' memory. */
  static at(kernels: Linalg, address: number, extra: Float64Array, tolerance?: number): Cholesky {
    const n = extra.length;
    const extraAt = kernels.copyIn(extra);
    return new Cholesky(
      n,
      ({ byteOffset }) => kernels.run.packLower(address, extraAt, n, byteOffset),
      tolerance,
    );
  }

  /** ln det A. */
  get logDeterminant(): number {
    let total = 0;
    for (let i = 1; i <= this.#size; i++) total -= 2 * Math.log(this.#lower[this.#lower.length - i]);
    return total;
  }

  /** L⁻¹b. */
  solveLower(b: Float64Array): Float64Array {
    return this.#substitute(b, false);
  }

  /** The same for each row of a matrix. */
  solveLowerRows(matrix: Matrix): Matrix {
    return { ...matrix, data: this.#substitute(matrix.data, false) };
  }

  /** A⁻¹b. */
  solve(b: Float64Array): Float64Array {
    return this.#substitute(b, true);
  }

  /** For one vector, or for several end to end. */
  #substitute(vectors: Float64Array, bothWays: boolean): Float64Array {
    return withLinalg((kernels) => {
      const n = this.#size;
      const triangle = kernels.copyIn(this.#lower);
      const reciprocals = triangle + 8 * (this.#lower.length - n);
      const first = kernels.copyIn(vectors);
      for (let x = first; x < first + 8 * vectors.length; x += 8 * n) {
        kernels.run.solveLower(triangle, n, reciprocals, x);
        if (bothWays) kernels.run.solveUpper(triangle, n, reciprocals, x);
      }
      return kernels.copyOut(first, vectors.length);
    });
  }
}
