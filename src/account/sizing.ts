import { sortBy } from "../math/ranks/ranks.js";
import { roundToLots } from "./kernels/lots.js";

/** What sizing needs to know of an account. */
interface SizingTerms {
  readonly equity: number;
  /** 0 for fractional shares. */
  readonly lotSize: number;
  readonly costRate: number;
}

/** Targets with the holdings that they are for, a column for each figure. Only the first `count` of each are in use. */
export class TargetColumns {
  count = 0;
  readonly weights: Float64Array;
  /** The shares that are held or on their way. */
  readonly committed: Float64Array;
  readonly prices: Float64Array;
  /** The shares to order, once `sizeOrders` has set them. */
  readonly quantities: Float64Array;

  constructor(capacity: number) {
    this.weights = new Float64Array(capacity);
    this.committed = new Float64Array(capacity);
    this.prices = new Float64Array(capacity);
    this.quantities = new Float64Array(capacity);
  }
}

/** Rounding to whole lots may leave this share of equity unplaced. Any more is spent on further lots. */
export const IDLE_SHARE = 0.005;
/** As a share of equity, a trade or a shortfall below this is an error of floating point. */
const NOISE = 1e-12;

/** The shares that take a holding to a weight, rounded towards zero to whole lots. */
export function sizeOrder(
  weight: number,
  committed: number,
  price: number,
  equity: number,
  lotSize: number,
): number {
  if (weight === 0) return 0 - committed;
  const quantity = (weight * equity) / price - committed;
  return Math.abs(quantity) * price < NOISE * equity ? 0 : roundToLots(quantity, lotSize);
}

/** Sizes each order. Where rounding leaves too much unplaced, the most underweight symbols get one more lot each. */
export function sizeOrders(columns: TargetColumns, { equity, lotSize, costRate }: SizingTerms): void {
  const { count, weights, committed, prices, quantities } = columns;
  let traded = 0;
  let unplacedLong = 0;
  let unplacedShort = 0;
  for (let i = 0; i < count; i++) {
    const weight = weights[i];
    const quantity = sizeOrder(weight, committed[i], prices[i], equity, lotSize);
    quantities[i] = quantity;
    if (lotSize === 0) continue;
    if (quantity !== 0) traded += Math.abs(quantity) * prices[i];
    const gap = weight * equity - (committed[i] + quantity) * prices[i];
    if (weight > 0) unplacedLong += gap;
    else if (weight < 0) unplacedShort -= gap;
  }
  const terms = { equity, lotSize, costRate };
  if (unplacedLong > IDLE_SHARE * equity) addLots(columns, 1, unplacedLong - traded * costRate, terms);
  if (unplacedShort > IDLE_SHARE * equity) addLots(columns, -1, unplacedShort - traded * costRate, terms);
}

/** Spends a budget on the long positions, or on the short ones for a `side` of −1. Of equal shortfalls, the cheaper lot wins. */
function addLots(
  columns: TargetColumns,
  side: number,
  budget: number,
  { equity, lotSize, costRate }: SizingTerms,
): void {
  const { count, weights, committed, prices, quantities } = columns;
  const shortfall = (i: number): number =>
    side * (weights[i] * equity - (committed[i] + quantities[i]) * prices[i]);
  const rows: number[] = [];
  for (let i = 0; i < count; i++) if (side * weights[i] > 0 && shortfall(i) > NOISE * equity) rows.push(i);
  let left = budget + NOISE * equity;
  const byPrice = sortBy(rows, (row) => prices[row]);
  for (const i of sortBy(byPrice, (row) => -shortfall(row))) {
    const cost = lotSize * prices[i] * (1 + costRate);
    if (cost > left) continue;
    left -= cost;
    quantities[i] += side * lotSize;
  }
}
