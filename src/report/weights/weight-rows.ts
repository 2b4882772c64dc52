import type { HeldColumns } from "../../analytics/holdings.js";
import { formatCell } from "../../data/csv.js";
import { Kernels } from "../../math/wasm.js";

type Exports = { writeRows(...addressesAndCounts: number[]): number };

/** The powers of ten that `kernels/decimal.ts` looks up. */
const [LEAST_POWER, GREATEST_POWER] = [-292, 324];
/** A date, the longest number and a line end. */
const MOST_OTHER_BYTES = 10 + 25 + 1;
/** The kernel copies blocks of this size. */
const BLOCK_BYTES = 16;

/** The leading 128 bits of each power of ten, rounded up, with the lower word first. */
function tabulatePowers(): BigUint64Array {
  const table = new BigUint64Array(2 * (GREATEST_POWER - LEAST_POWER + 1));
  for (let power = LEAST_POWER; power <= GREATEST_POWER; power++) {
    const shift = 127 - Math.floor(power * Math.log2(10));
    const [above, below] = [1, -1].map(
      (side) => (10n ** BigInt(Math.max(side * power, 0))) << BigInt(Math.max(side * shift, 0)),
    );
    const bits = (above + below - 1n) / below;
    table.set([bits, bits >> 64n], 2 * (power - LEAST_POWER));
  }
  return table;
}

let powerTable: BigUint64Array | undefined;

/**
 * The rows of `positions.csv` or `weights.csv`, a day at a time, in the bytes that `streamCsv` would give. They can run to millions,
 * and a kernel writes them several times faster than strings can be built.
 */
export function* weightRows(days: Iterable<HeldColumns>, symbols: readonly string[]): Generator<Uint8Array> {
  const kernels = new Kernels<Exports>("weights");
  const cells = symbols.map((symbol) => `,${formatCell(symbol)},`);
  const cellBytes = Buffer.byteLength(cells.join(""));
  powerTable ??= tabulatePowers();
  const [powers, texts, bounds, date, ids, weights, out] = [
    powerTable.byteLength,
    cellBytes,
    4 * (cells.length + 1),
    BLOCK_BYTES,
    4 * cells.length,
    8 * cells.length,
    cellBytes + MOST_OTHER_BYTES * cells.length + BLOCK_BYTES,
  ].map((bytes) => kernels.allocate(bytes));
  const memory = Buffer.from(kernels.memory.buffer);
  memory.set(new Uint8Array(powerTable.buffer), powers);
  const addresses = kernels.i32(bounds, cells.length + 1).fill(texts);
  for (const [id, cell] of cells.entries())
    addresses[id + 1] = addresses[id] + memory.write(cell, addresses[id]);

  for (const day of days) {
    const count = day.ids.length;
    kernels.i32(ids, count).set(day.ids);
    kernels.f64(weights, count).set(day.weights);
    const end = kernels.run.writeRows(
      out,
      date,
      memory.write(day.date, date),
      bounds,
      ids,
      weights,
      count,
      powers,
    );
    yield new Uint8Array(memory.subarray(out, end));
  }
}
