import { Kernels } from "../../math/wasm.js";

export type ArimaKernels = Kernels<Record<"filterQuad" | "slideWeights", (...values: number[]) => void>>;

let shared: ArimaKernels | undefined;

/** Runs `work` on `kernels/arima.kernel.ts`, and then frees what it allocated. */
export function withKernels<Result>(work: (kernels: ArimaKernels) => Result): Result {
  shared ??= new Kernels("arima");
  return shared.scoped(work);
}
