/** Keeps a quantity that is a whole number but for rounding, such as 0.29 × 100, from losing a share. */
const ROUNDING = 1 + 1e-12;

/** Rounds towards zero to a multiple of `lotSize`; a size of 0 leaves the quantity as it is. */
export function roundToLots(quantity: number, lotSize: number): number {
  return lotSize === 0 ? quantity : Math.trunc((quantity / lotSize) * ROUNDING) * lotSize + 0;
}
