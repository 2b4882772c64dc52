import type { PortfolioContext } from "../../engine/strategy/stages.js";
import { copyVector } from "../../math/linalg/vector.js";
import { leastTradeWithin } from "../../math/optimise/nearest.js";
import { distance, violation, WEIGHT_TOLERANCE } from "../../math/optimise/weight-limits.js";
import { sum } from "../../math/statistics.js";
import { listConstraints, refuseLimits } from "./feasibility.js";
import { type Constraint, type LimitSetting, mergeConstraints } from "./limit.js";

/** Today's weights of the symbols; `undefined` before the first purchase. */
export function heldWeights(
  { account }: PortfolioContext,
  symbols: readonly string[],
): Float64Array | undefined {
  return account.symbols.length > 0 ? copyVector(symbols.map((symbol) => account.weight(symbol))) : undefined;
}

/**
 * Selling what has left the universe and investing cash count first, and the optimiser gets the turnover that is
 * left. `others` are the rebalance's other constraints, which some portfolio keeps. The first is the net exposure.
 */
export function limitTurnover(
  maxTurnover: number,
  held: Float64Array,
  others: readonly Constraint[],
  { context: { account, slice, note }, symbols }: LimitSetting,
): Constraint {
  const nearest = leastTradeWithin(mergeConstraints(others, held.length), held) as Float64Array;
  const leastTraded = distance(nearest, held);
  const forcedByLimits = (leastTraded - Math.abs(sum(nearest) - sum(held))) / 2;
  if (forcedByLimits > maxTurnover + WEIGHT_TOLERANCE) {
    const breached = others
      .slice(1)
      .filter((other) => violation(mergeConstraints([other], held.length), held) > 0);
    const names = listConstraints(breached.length > 0 ? breached : others);
    throw refuseLimits(
      slice.date,
      `getting back within ${names} takes a turnover of ${forcedByLimits.toPrecision(3)}, and maxTurnover is ${maxTurnover}`,
    );
  }
  const members = new Set(symbols);
  const leaving = account.symbols.filter((symbol) => !members.has(symbol));
  const allowed = 2 * maxTurnover - sum(leaving.map((symbol) => Math.abs(account.weight(symbol))));
  if (leastTraded > allowed + WEIGHT_TOLERANCE) {
    note("Investing cash and replacing holdings that left the universe took more than maxTurnover.");
  }
  const limit = Math.max(allowed, leastTraded + WEIGHT_TOLERANCE / 2);
  return { name: `maxTurnover ${maxTurnover}`, sums: [{ limit, centre: held }] };
}
