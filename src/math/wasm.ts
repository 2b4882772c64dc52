import { readFileSync } from "node:fs";
import { builtFile } from "../core/built-file.js";
import { append } from "../core/lists.js";

const PAGE_BYTES = 65_536;
/** The first page holds the module's own constants. */
const HEAP_START = PAGE_BYTES;
const ALIGNMENT = 64;
/**
 * Pages cost nothing until they are touched. Once any memory has grown, V8 checks every typed array in the process
 * at each access, which slows a whole run by about a twentieth.
 */
const FIRST_PAGES = 256;

const compiled = new Map<string, WebAssembly.Module>();
const spares = new Map<string, Kernels<unknown>[]>();
const MOST_SPARES = 4;

/**
 * One instance of `kernels/<name>.kernel.ts`, with a memory of its own that is handed out as a stack.
 * Kernels take byte addresses. Allocating may grow the memory, which empties every view made before it.
 */
export class Kernels<Exports> {
  readonly run: Exports;
  readonly memory = new WebAssembly.Memory({ initial: FIRST_PAGES });
  /** The next free address. Setting it back to an earlier value frees all that was allocated since. */
  top = HEAP_START;
  /** The whole memory, since a view of a part costs more than copying a short vector. */
  numbers = new Float64Array(this.memory.buffer);
  #buffer = this.memory.buffer;
  readonly #name: string;

  /** An instance for a run to keep its own numbers in. A new one costs a good part of a short run, so it may be a used one. */
  static borrow<Exports>(name: string): Kernels<Exports> {
    return (spares.get(name)?.pop() ?? new Kernels(name)) as Kernels<Exports>;
  }

  constructor(name: string) {
    this.#name = name;
    const module =
      compiled.get(name) ?? new WebAssembly.Module(readFileSync(builtFile(`kernels/${name}.wasm`)));
    compiled.set(name, module);
    this.run = new WebAssembly.Instance(module, { env: { memory: this.memory } }).exports as Exports;
  }

  /** Frees all that was allocated, and leaves the instance to the next borrower. A memory cannot shrink, so a grown one is dropped. */
  giveBack(): void {
    this.top = HEAP_START;
    const hasGrown = this.#buffer.byteLength > FIRST_PAGES * PAGE_BYTES;
    if (!hasGrown && (spares.get(this.#name)?.length ?? 0) < MOST_SPARES) append(spares, this.#name, this);
  }

  /** Reserves `bytes`, which are not cleared, and returns their address. */
  allocate(bytes: number): number {
    const address = this.top;
    const top = address + Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
    const missing = top - 8 * this.numbers.length;
    if (missing > 0) {
      this.memory.grow(Math.ceil(missing / PAGE_BYTES));
      this.#buffer = this.memory.buffer;
      this.numbers = new Float64Array(this.#buffer);
    }
    this.top = top;
    return address;
  }

  /** Runs `work`, and then frees what it allocated. */
  scoped<Result>(work: (kernels: this) => Result): Result {
    const { top } = this;
    try {
      return work(this);
    } finally {
      this.top = top;
    }
  }

  /** Copies values into the memory as 64-bit floats, and returns their address. */
  copyIn(values: ArrayLike<number>): number {
    const address = this.allocate(8 * values.length);
    this.numbers.set(values, address / 8);
    return address;
  }

  f64(address: number, length: number): Float64Array {
    return new Float64Array(this.#buffer, address, length);
  }

  f32(address: number, length: number): Float32Array {
    return new Float32Array(this.#buffer, address, length);
  }

  i32(address: number, length: number): Int32Array {
    return new Int32Array(this.#buffer, address, length);
  }
}

const shared = new Map<string, Kernels<unknown>>();

/** Runs `work` on this thread's one instance of the named kernels, and then frees what it allocated. */
export function withKernels<Exports, Result>(
  name: string,
  work: (kernels: Kernels<Exports>) => Result,
): Result {
  if (!shared.has(name)) shared.set(name, new Kernels(name));
  return (shared.get(name) as Kernels<Exports>).scoped(work);
}
