import type { Matrix } from "./matrix.js";
import { type Linalg, withLinalg } from "./workspace.js";

/** A pivot below this share of its diagonal entry is rounding error: the row repeats earlier ones. */
const PIVOT_TOLERANCE = 1e-12;

/** The factor L of a positive semi-definite n × n matrix A = LLᵀ. */
export class Cholesky {
  /** The rows that are combinations of earlier rows. Solutions are zero there. */
  readonly dependentRows: number[] = [];
  readonly #size: number;
  /** The packed triangle, and then the reciprocals of its diagonal. */
  readonly #lower: Float64Array;

  /** A is the matrix at `address` in the kernels' memory, plus diag(extra). Only its lower triangle is read. */
  constructor(kernels: Linalg, address: number, extra: Float64Array, tolerance = PIVOT_TOLERANCE) {
    const n = extra.length;
    const entries = (n * (n + 1)) / 2;
    const triangle = kernels.allocate(8 * (entries + n));
    const panels = kernels.allocate(kernels.run.trianglePanel(n + 3));
    kernels.run.packLower(address, kernels.copyIn(extra), n, triangle);
    kernels.run.factorise(triangle, n, triangle + 8 * entries, tolerance, panels);
    this.#size = n;
    this.#lower = kernels.copyOut(triangle, entries + n);
    for (let i = 0; i < n; i++) if (this.#lower[entries + i] === 0) this.dependentRows.push(i);
  }

  /** L⁻¹b for each row b of a matrix. */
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
