import { type Matrix, row, zeros } from "../../math/linalg/matrix.js";
import { type Kernels, withKernels } from "../../math/wasm.js";

/** The functions of kernels/hmm.kernel.ts, which documents their arguments. */
interface HmmKernels {
  logDensities(...args: number[]): void;
  forward(...args: number[]): number;
  backward(...args: number[]): void;
  weightedSums(...args: number[]): void;
  weightedMoments(...args: number[]): void;
  gramScratch(n: number): number;
  packLower(...args: number[]): void;
  trianglePanel(i: number): number;
}

const BLOCK = 16;

/** Observations in the kernels' memory, and room beside them. Rows of steps are padded to `width` with zeros. */
export class Workspace {
  readonly kernels: Kernels<HmmKernels>;
  readonly features: number;
  readonly steps: number;
  readonly width: number;
  readonly observations: number;

  constructor(kernels: Kernels<HmmKernels>, observations: Matrix) {
    this.kernels = kernels;
    this.features = observations.rows;
    this.steps = observations.columns;
    this.width = Math.ceil(this.steps / BLOCK) * BLOCK;
    this.observations = this.reserve(this.features * this.width);
    const padded = kernels.f64(this.observations, this.features * this.width);
    for (let i = 0; i < this.features; i++) {
      padded.set(row(observations, i), i * this.width);
      padded.fill(0, i * this.width + this.steps, (i + 1) * this.width);
    }
  }

  reserve(entries: number): number {
    return this.kernels.allocate(8 * entries);
  }

  /** A copy of the matrix at `address`, whose rows are `width` entries apart. */
  read(address: number, rows: number, columns: number, width = columns): Matrix {
    if (width === columns) return { rows, columns, data: this.kernels.f64(address, rows * columns).slice() };
    const matrix = zeros(rows, columns);
    for (let i = 0; i < rows; i++)
      matrix.data.set(this.kernels.f64(address + 8 * i * width, columns), i * columns);
    return matrix;
  }
}

/** Runs `work` on the observations, and then frees what it reserved. */
export function withWorkspace<Result>(observations: Matrix, work: (space: Workspace) => Result): Result {
  return withKernels("hmm", (kernels: Kernels<HmmKernels>) => work(new Workspace(kernels, observations)));
}
