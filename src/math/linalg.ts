import { Kernels } from "./wasm.js";

/** The functions of kernels/linalg.kernel.ts. Arrays are passed by their byte address. */
interface Linalg {
  gram(x: number, n: number, length: number, out: number): void;
  centre(row: number, length: number, weights: number, scales: number, squares: number): void;
  sumOfSquares(x: number, length: number): number;
  scale(x: number, length: number, factor: number): void;
  factorise(triangle: number, n: number, reciprocals: number, tolerance: number): void;
}

let shared: Kernels<Linalg> | undefined;

/** Runs `work` on the linear algebra kernels, and then frees what it allocated. */
export function withLinalg<Result>(work: (kernels: Kernels<Linalg>) => Result): Result {
  shared ??= new Kernels<Linalg>("linalg");
  const { top } = shared;
  try {
    return work(shared);
  } finally {
    shared.top = top;
  }
}
