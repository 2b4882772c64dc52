import type { Kernels } from "../../math/wasm.js";

/** Where one run's signals keep their numbers, with the functions of kernels/signals.kernel.ts. Those take addresses. */
export type SignalMemory = Kernels<Record<string, (...values: number[]) => void>>;

/** Reserves `length` numbers, sets them all to `value`, and returns their address. */
export function allocateFilled(memory: SignalMemory, length: number, value = 0): number {
  const address = memory.allocate(8 * length);
  memory.numbers.fill(value, address / 8, address / 8 + length);
  return address;
}
