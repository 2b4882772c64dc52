import type { Account } from "../account/account.js";
import { IDLE_SHARE } from "../account/lots.js";
import type { Targets } from "../engine/strategy/stages.js";

/** A holding that rounding leaves short of its target. */
interface Shortfall {
  /** Its place among the targets. */
  readonly position: number;
  /** In cash. */
  readonly amount: number;
  readonly lotValue: number;
}

/** The long or the short positions. */
interface Side {
  readonly sign: number;
  readonly shortfalls: Shortfall[];
  /** What the targets are worth beyond the holdings after rounding. */
  unplaced: number;
}

/** As a share of equity, an amount below this is an error of floating point. */
const NOISE = 1e-10;

/**
 * The shares to order for each target, in the order of the targets. They are rounded towards zero to whole lots. Where
 * that leaves too much unplaced, the most underweight symbols get one more lot each, as far as it goes.
 */
export function sizeOrders(account: Account, targets: Targets): Float64Array {
  const { lotSize, equity } = account;
  const quantities = new Float64Array(targets.size);
  const sides: Side[] = [1, -1].map((sign) => ({ sign, shortfalls: [], unplaced: 0 }));
  const weights = targets.values();
  let traded = 0;
  let position = -1;
  for (const symbol of targets.keys()) {
    const weight = weights.next().value as number;
    const quantity = account.quantityToReach(symbol, weight);
    quantities[++position] = quantity;
    if (lotSize === 0 || (weight === 0 && quantity === 0)) continue;
    const price = account.price(symbol);
    traded += Math.abs(quantity) * price;
    if (weight === 0) continue;
    const side = sides[weight > 0 ? 0 : 1];
    const amount = side.sign * (weight * equity - (quantity - account.quantityToReach(symbol, 0)) * price);
    side.unplaced += amount;
    if (amount > NOISE * equity) side.shortfalls.push({ position, amount, lotValue: lotSize * price });
  }
  for (const { sign, shortfalls, unplaced } of sides) {
    if (unplaced <= IDLE_SHARE * equity) continue;
    let left = unplaced + NOISE * equity - traded * account.costRate;
    for (const { position, lotValue } of shortfalls.sort(
      (a, b) => b.amount - a.amount || a.lotValue - b.lotValue,
    )) {
      const cost = lotValue * (1 + account.costRate);
      if (cost > left) continue;
      left -= cost;
      quantities[position] += sign * lotSize;
    }
  }
  return quantities;
}
