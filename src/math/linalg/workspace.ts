import { Kernels } from "../wasm.js";
import type { Matrix } from "./matrix.js";
import { copyVector, newVector } from "./vector.js";

/** The functions of kernels/linalg.kernel.ts. Arrays are passed by their byte address. */
interface Exports {
  gramScratch(n: number): number;
  gram(
    x: number,
    n: number,
    length: number,
    down: number,
    across: number,
    scales: number,
    panels: number,
    out: number,
  ): void;
  productScratch(length: number, m: number): number;
  product(
    x: number,
    n: number,
    length: number,
    down: number,
    across: number,
    y: number,
    m: number,
    panels: number,
    out: number,
  ): void;
  standardise(x: number, length: number, weights: number): number;
  centre(x: number, rows: number, length: number, means: number, scales: number, squares: number): void;
  sumOfSquares(x: number, length: number): number;
  scale(x: number, length: number, factor: number): void;
  toDistances(x: number, length: number): void;
  packLower(a: number, d: number, n: number, triangle: number): void;
  trianglePanel(i: number): number;
  factorise(triangle: number, n: number, reciprocals: number, tolerance: number, panels: number): void;
  solveLower(triangle: number, n: number, reciprocals: number, x: number): void;
  solveUpper(triangle: number, n: number, reciprocals: number, x: number): void;
  multiply(a: number, rows: number, columns: number, x: number, out: number): void;
  multiplyTransposed(a: number, rows: number, columns: number, x: number, out: number): void;
  combineRows(legs: number, rows: number, a: number, columns: number, out: number, stride: number): void;
  addSandwich(
    legs: number,
    rows: number,
    a: number,
    d: number,
    n: number,
    scratch: number,
    out: number,
  ): void;
}

/** A matrix in the kernels' memory, row by row. */
export interface Placed {
  readonly at: number;
  readonly rows: number;
  readonly columns: number;
}

/** Up to this length, a loop is the quickest copy. */
const SHORT = 64;

export class Linalg extends Kernels<Exports> {
  readonly #held = new Map<Float64Array, number>();

  copyOut(address: number, length: number): Float64Array {
    if (length > SHORT) return copyVector(this.f64(address, length));
    const { numbers } = this;
    const copy = newVector(length);
    for (let i = 0, first = address >>> 3; i < length; i++) copy[i] = numbers[first + i];
    return copy;
  }

  copyOutMatrix({ at, rows, columns }: Placed): Matrix {
    return { rows, columns, data: this.copyOut(at, rows * columns) };
  }

  /** The address of values that will only be read. */
  place(values: Float64Array): number {
    return this.#held.get(values) ?? this.copyIn(values);
  }

  placeMatrix({ rows, columns, data }: Matrix): Placed {
    return { at: this.place(data), rows, columns };
  }

  /**
   * Places windows that end on the same day as rows of `columns`, with zeros before a shorter one. `visit` gets the
   * address of each window while that is still in the processor's cache.
   */
  placeWindows(
    windows: readonly Float64Array[],
    columns: number,
    visit?: (at: number, row: number) => void,
  ): Placed {
    const at = this.allocate(8 * windows.length * columns);
    for (let i = 0, start = at / 8; i < windows.length; i++, start += columns) {
      const first = start + columns - windows[i].length;
      if (first > start) this.numbers.fill(0, start, first);
      this.numbers.set(windows[i], first);
      visit?.(8 * first, i);
    }
    return { at, rows: windows.length, columns };
  }

  /** Runs `work` with the values kept in the memory, so that `place` does not copy them each time. */
  holding<Result>(values: Float64Array, work: () => Result): Result {
    if (this.#held.has(values)) return work();
    this.#held.set(values, this.copyIn(values));
    try {
      return work();
    } finally {
      this.#held.delete(values);
    }
  }

  /** The address of XXᵀ. */
  rowProducts({ at, rows, columns }: Placed): number {
    return this.#gram(at, rows, columns, 8 * columns, 8);
  }

  /** The address of Xᵀ diag(scales)² X. */
  columnProducts({ at, rows, columns }: Placed, scales?: Float64Array): number {
    return this.#gram(at, columns, rows, 8, 8 * columns, scales);
  }

  /** XY, or XᵀY if X is to be `transposed`. Y has few columns. */
  product({ at, rows, columns }: Placed, y: Placed, transposed = false): Placed {
    const [n, down, across] = transposed ? [columns, 8, 8 * columns] : [rows, 8 * columns, 8];
    const out = this.allocate(8 * n * y.columns);
    this.scoped(() => {
      const panels = this.allocate(this.run.productScratch(y.rows, y.columns));
      this.run.product(at, n, y.rows, down, across, y.at, y.columns, panels, out);
    });
    return { at: out, rows: n, columns: y.columns };
  }

  #ones(length: number): number {
    const address = this.allocate(8 * length);
    this.numbers.fill(1, address / 8, address / 8 + length);
    return address;
  }

  #gram(x: number, n: number, length: number, down: number, across: number, scales?: Float64Array): number {
    const out = this.allocate(8 * n * n);
    this.scoped(() => {
      const scalesAt = scales ? this.copyIn(scales) : this.#ones(length);
      this.run.gram(x, n, length, down, across, scalesAt, this.allocate(this.run.gramScratch(n)), out);
    });
    return out;
  }
}

let shared: Linalg | undefined;

/** Runs `work` on the linear algebra kernels, and then frees what it allocated. */
export function withLinalg<Result>(work: (kernels: Linalg) => Result): Result {
  shared ??= new Linalg("linalg");
  return shared.scoped(work);
}

/** Runs `work` with a large array in the kernels' memory, which saves a copy for each product with it. */
export function holding<Result>(values: Float64Array, work: () => Result): Result {
  return withLinalg((kernels) => kernels.holding(values, work));
}
