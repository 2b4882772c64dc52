import { pooledCopy } from "./vector-pool.js";
import { Kernels } from "./wasm.js";

/** The functions of kernels/linalg.kernel.ts. Arrays are passed by their byte address. */
interface Exports {
  gram(x: number, n: number, length: number, out: number): void;
  centre(row: number, length: number, weights: number, scales: number, squares: number): void;
  sumOfSquares(x: number, length: number): number;
  scale(x: number, length: number, factor: number): void;
  factorise(triangle: number, n: number, reciprocals: number, tolerance: number): void;
  solveLower(triangle: number, n: number, reciprocals: number, x: number): void;
  solveUpper(triangle: number, n: number, reciprocals: number, x: number): void;
  multiplySparse(a: number, d: number, n: number, x: number, out: number): void;
  multiply(a: number, rows: number, columns: number, x: number, out: number): void;
}

class Linalg extends Kernels<Exports> {
  copyOut(address: number, length: number): Float64Array {
    return pooledCopy(this.f64(address, length));
  }
}

let shared: Linalg | undefined;

/** Runs `work` on the linear algebra kernels, and then frees what it allocated. */
export function withLinalg<Result>(work: (kernels: Linalg) => Result): Result {
  shared ??= new Linalg("linalg");
  return shared.scoped(work);
}
