// Both the kernels and TypeScript use this file.

/** 0.29 × 100 is just under 29 in floating point. This factor keeps such a quantity from losing a share. */
const ROUNDING = 1 + 1e-12;

/** Rounds towards zero to a multiple of `lotSize`. A size of 0 leaves the quantity as it is. */
export function roundToLots(quantity: number, lotSize: number): number {
  return lotSize === 0 ? quantity : Math.trunc((quantity / lotSize) * ROUNDING) * lotSize + 0;
}

/** The part of a quantity that takes a position towards zero, and no further. */
export function fitToPosition(quantity: number, shares: number): number {
  return Math.min(Math.max(-shares, 0), Math.max(Math.min(-shares, 0), quantity)) + 0;
}
