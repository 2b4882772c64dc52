import { findByBisection } from "../math/bisection.js";
import { finiteOrNull } from "./metrics.js";

/** The bounds of the search, as the logarithm of the growth over the whole run. */
const WIDEST_GROWTH = 50;

/**
 * The annual rate at which the initial cash and the later `deposits`, one for each day, would have grown to the final
 * equity: the internal rate of return. With no deposits it is the compound annual return.
 */
export function moneyWeightedReturn(
  initialCash: number,
  deposits: Float64Array,
  finalEquity: number,
  barsPerYear: number,
): number | null {
  const lastDay = deposits.length - 1;
  if (lastDay < 1) return null;
  const flows = [{ amount: initialCash, share: 1 }];
  for (let day = 0; day <= lastDay; day++) {
    if (deposits[day] !== 0) flows.push({ amount: deposits[day], share: 1 - day / lastDay });
  }
  const surplus = (growth: number): number =>
    flows.reduce((total, { amount, share }) => total + amount * Math.exp(growth * share), -finalEquity);
  if (surplus(-WIDEST_GROWTH) > 0) return -1;
  const growth = findByBisection((guess) => surplus(guess) <= 0, -WIDEST_GROWTH, WIDEST_GROWTH, 1e-16);
  return finiteOrNull(Math.expm1((growth * barsPerYear) / lastDay));
}
