import { type Kernels, withKernels } from "../../math/wasm.js";

/** How many series the kernel filters at once. */
export const LANES = 4;

/** The functions of kernels/arima.kernel.ts, which documents their arguments. */
export type ArimaKernels = Kernels<Record<"filterQuad" | "slideWeights", (...values: number[]) => void>>;

/** Series in the kernel's memory, interleaved in fours. Shorter ones are padded with zeros. */
export interface PackedSeries {
  readonly kernels: ArimaKernels;
  readonly quads: readonly { values: number; lengths: readonly number[]; steps: number }[];
  readonly longest: number;
}

/** The packed series last until `work` returns. */
export function withPackedSeries<Result>(
  series: readonly Float64Array[],
  work: (packed: PackedSeries) => Result,
): Result {
  return withKernels("arima", (kernels: ArimaKernels) => {
    const quads = Array.from({ length: Math.ceil(series.length / LANES) }, (_, quad) =>
      packQuad(kernels, series.slice(quad * LANES, (quad + 1) * LANES)),
    );
    return work({ kernels, quads, longest: quads.reduce((most, { steps }) => Math.max(most, steps), 0) });
  });
}

function packQuad(kernels: ArimaKernels, series: readonly Float64Array[]): PackedSeries["quads"][number] {
  const lengths = series.map(({ length }) => length);
  const steps = Math.max(...lengths);
  const values = kernels.allocate(8 * LANES * steps);
  const interleaved = kernels.f64(values, LANES * steps).fill(0);
  for (const [lane, own] of series.entries()) {
    for (let t = 0; t < own.length; t++) interleaved[LANES * t + lane] = own[t];
  }
  return { values, lengths, steps };
}
