/** Keeps a quantity that is a whole number but for rounding, such as 0.29 × 100, from losing a share. */
const ROUNDING = 1 + 1e-12;

/** Rounds towards zero to a multiple of `lotSize`; a size of 0 leaves the quantity as it is. */
export function roundToLots(quantity: number, lotSize: number): number {
  return lotSize === 0 ? quantity : Math.trunc((quantity / lotSize) * ROUNDING) * lotSize + 0;
}

/** A trade worth less than this share of equity is rounding noise. */
const SMALLEST_TRADE = 1e-12;

/** Weight × equity ÷ price, less the shares that are `committed` already, rounded towards zero to lots. */
export function quantityFor(
  weight: number,
  committed: number,
  price: number,
  equity: number,
  lotSize: number,
): number {
  if (weight === 0) return -committed;
  const quantity = (weight * equity) / price - committed;
  return Math.abs(quantity) * price < SMALLEST_TRADE * equity ? 0 : roundToLots(quantity, lotSize);
}
