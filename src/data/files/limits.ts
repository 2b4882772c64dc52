import { InputError } from "../../core/errors.js";

/** Bounds well above real use, so that a wrong or damaged file is refused before it fills the memory. */
const MAX_BARS = 50_000_000;
export const MAX_FILE_BYTES = 2_000_000_000;
export const MAX_CELLS = 500_000_000;

/** Tables shrink some 4 to 20 times when compressed. */
const MAX_EXPANSION = 200;
const SMALL_FILE_BYTES = 50_000_000;

/** The most that a compressed file of `bytes` may expand to. */
export function expansionLimit(bytes: number): number {
  return Math.min(MAX_FILE_BYTES, Math.max(SMALL_FILE_BYTES, bytes * MAX_EXPANSION));
}

export function tooLarge(file: string, limitBytes: number): InputError {
  return new InputError(
    `${file} holds more than ${Math.round(limitBytes / 1e6)} MB, the limit for this file. ` +
      "Unpack it if it is compressed, or split it into a file for each symbol.",
  );
}

export function checkBarCount(source: string, bars: number): void {
  if (bars <= MAX_BARS) return;
  throw new InputError(
    `${source} has more than ${MAX_BARS / 1e6} million bars, the limit. Load fewer symbols.`,
  );
}
