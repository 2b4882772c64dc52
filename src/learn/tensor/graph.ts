import type { Random } from "../../math/random.js";
import { Kernels } from "../../math/wasm.js";
import type { TensorKernels } from "./kernel-exports.js";

export const FLOAT_BYTES = 4;

/** A row-major matrix of 32-bit floats in a graph's memory. A batch of sequences is its rows, end to end. */
export class Tensor {
  readonly size: number;
  /** Whether the loss is differentiated with respect to it. */
  tracked = false;
  #gradient = 0;

  constructor(
    readonly graph: Graph,
    readonly rows: number,
    readonly columns: number,
    readonly address: number = graph.reserve(rows * columns),
  ) {
    this.size = rows * columns;
  }

  /** A view to read or write at once: it is emptied when the graph's memory next grows. */
  get values(): Float32Array {
    return this.graph.kernels.f32(this.address, this.size);
  }

  /** The address of the gradient, which starts at zero on first use. */
  get gradient(): number {
    this.#gradient ||= this.graph.zeros(this.size);
    return this.#gradient;
  }

  /** Where a kernel that always writes a gradient should put it: scratch, if this tensor is not tracked. */
  get gradientOrScratch(): number {
    return this.tracked ? this.gradient : this.graph.zeros(this.size);
  }

  /** Adds the values at `address` to the gradient. The caller gives that buffer up, which may save a copy. */
  receive(address: number): void {
    if (this.#gradient) this.graph.run.sum(this.size, this.#gradient, address, this.#gradient);
    else this.#gradient = address;
  }

  /** Makes this a tensor to learn. Call it outside any pass, so that its gradient outlives them. */
  track(): void {
    this.tracked = true;
    this.#gradient ||= this.graph.zeros(this.size);
  }
}

/**
 * The memory of one model, and the tape for reverse-mode differentiation. Tensors made outside a pass last as
 * long as the graph. Those made inside one are freed as it ends, so every pass reuses the same memory.
 */
export class Graph {
  readonly kernels = new Kernels<TensorKernels>("tensor");
  readonly run: TensorKernels = this.kernels.run;
  #tape: (() => void)[] | undefined;

  /** `random` draws the initial weights and the dropout masks. */
  constructor(public random: Random) {
    this.run.useGemmWorkspace(this.kernels.allocate(this.run.gemmWorkspaceBytes()));
  }

  /** True inside `differentiate`. */
  get training(): boolean {
    return this.#tape !== undefined;
  }

  /** A new tensor that holds `values`, row by row, or zeros. */
  tensor(rows: number, columns: number, values?: ArrayLike<number>): Tensor {
    if (!values) return new Tensor(this, rows, columns, this.zeros(rows * columns));
    requireShape(values.length === rows * columns, `${values.length} values for ${rows} × ${columns}`);
    const tensor = new Tensor(this, rows, columns);
    tensor.values.set(values);
    return tensor;
  }

  /** Runs `forward` with no tape and no dropout, and returns a copy of its result. */
  infer(forward: () => Tensor): Float32Array {
    return this.#pass(undefined, () => forward().values.slice());
  }

  /** Runs `forward`, which ends in a loss, adds to the gradient of every tracked tensor, and returns the loss. */
  differentiate(forward: () => Tensor): number {
    const tape: (() => void)[] = [];
    return this.#pass(tape, () => {
      const loss = forward();
      requireShape(loss.size === 1, `a loss of ${loss.rows} × ${loss.columns}`);
      const [value] = loss.values;
      this.kernels.f32(loss.gradient, 1)[0] = 1;
      for (const backward of tape.reverse()) backward();
      return value;
    });
  }

  /** Runs `forward`. If no gradient flows through it, frees all that it made except the result. */
  compact(forward: () => Tensor): Tensor {
    const { top } = this.kernels;
    const recorded = this.#tape?.length;
    const result = forward();
    if (this.#tape?.length !== recorded || result.address < top) return result;
    this.kernels.top = top;
    const moved = new Tensor(this, result.rows, result.columns);
    moved.values.set(result.values);
    return moved;
  }

  /** Ends an operation: if a gradient must reach any of `inputs`, puts `backward` on the tape. */
  record(output: Tensor, inputs: readonly Tensor[], backward: () => void): Tensor {
    if (this.#tape && inputs.some((input) => input.tracked)) {
      output.tracked = true;
      this.#tape.push(backward);
    }
    return output;
  }

  /** The address of `size` floats that are not cleared. */
  reserve(size: number): number {
    return this.kernels.allocate(size * FLOAT_BYTES);
  }

  zeros(size: number): number {
    const address = this.reserve(size);
    new Uint8Array(this.kernels.memory.buffer).fill(0, address, this.kernels.top);
    return address;
  }

  /** The address of a copy of `values`. */
  integers(values: ArrayLike<number>): number {
    const address = this.reserve(values.length);
    this.kernels.i32(address, values.length).set(values);
    return address;
  }

  #pass<Result>(tape: (() => void)[] | undefined, work: () => Result): Result {
    const { top } = this.kernels;
    const outer = this.#tape;
    this.#tape = tape;
    try {
      return work();
    } finally {
      this.#tape = outer;
      this.kernels.top = top;
    }
  }
}

/** Kernels check no bounds, so every operation checks its shapes first. */
export function requireShape(holds: boolean, problem: string): void {
  if (!holds) throw new RangeError(`Tensor shapes do not fit: ${problem}.`);
}
