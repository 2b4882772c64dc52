import type { Matrix } from "../../math/linalg/matrix.js";

const MISSING_BIN = 255;
const MAX_BINS = 255;
/** Quantiles come from about this many evenly spaced rows, which places each within a fraction of a bin. */
const SKETCH_ROWS = 16_384;

/**
 * The upper edges of one column's bins, ascending and ending in `Infinity`: a bin for each value where they
 * are few, and otherwise bins of equal counts. An edge lies halfway between two values.
 */
export function binEdges({ rows, columns, data }: Matrix, column: number): Float64Array {
  const size = Math.min(rows, SKETCH_ROWS);
  const sample = new Float64Array(size);
  let known = 0;
  for (let i = 0; i < size; i++) {
    const value = data[Math.floor((i * rows) / size) * columns + column];
    if (Number.isFinite(value)) sample[known++] = value;
  }
  const sorted = sample.subarray(0, known).sort();
  const steps: number[] = [];
  for (let i = 1; i < known; i++) if (sorted[i] > sorted[i - 1]) steps.push(i);
  const findBin = (rank: number): number => Math.floor((rank * MAX_BINS) / known);
  const kept =
    steps.length < MAX_BINS ? steps : steps.filter((rank, i) => findBin(rank) > findBin(steps[i - 1] ?? 0));
  return Float64Array.from([...kept.map((rank) => sorted[rank - 1] / 2 + sorted[rank] / 2), Infinity]);
}

/** Each value's bin: the first whose edge is at or above it, or 255 for NaN. */
export function binColumn({ rows, columns, data }: Matrix, column: number, edges: Float64Array): Uint8Array {
  const padded = new Float64Array(MAX_BINS).fill(Infinity);
  padded.set(edges);
  const bins = new Uint8Array(rows);
  for (let row = 0; row < rows; row++) {
    const value = data[row * columns + column];
    let bin = 0;
    for (let step = 128; step > 0; step >>= 1) bin += step * Number(padded[bin + step - 1] < value);
    bins[row] = Number.isNaN(value) ? MISSING_BIN : bin;
  }
  return bins;
}
