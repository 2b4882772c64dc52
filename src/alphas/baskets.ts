import { deviation } from "../math/statistics.js";

/** The most symbols that a model takes one by one. More are summed up as baskets. */
export const MOST_JOINT_SYMBOLS = 36;
const BASKET_COUNT = 5;
const RANKING_BARS = 126;

/**
 * Groups series of returns into the dimensions of a joint model, and gives each group's indices. Up to
 * `MOST_JOINT_SYMBOLS`, each series stands alone. More form five equal baskets from the calmest to the most
 * volatile, which between them span the market and the spread of risky over defensive stocks.
 */
export function formBaskets(returns: readonly Float64Array[]): number[][] {
  if (returns.length <= MOST_JOINT_SYMBOLS) return returns.map((_, index) => [index]);
  const volatilities = returns.map((series) => deviation(series.subarray(-RANKING_BARS)));
  const ranked = returns.map((_, index) => index).sort((a, b) => volatilities[a] - volatilities[b]);
  const edge = (basket: number): number => Math.round((basket * ranked.length) / BASKET_COUNT);
  return Array.from({ length: BASKET_COUNT }, (_, basket) => ranked.slice(edge(basket), edge(basket + 1)));
}

/** The mean of several series on each of their last `length` days. */
export function meanSeries(members: readonly Float64Array[], length: number): Float64Array {
  if (members.length === 1) return members[0].subarray(members[0].length - length);
  const mean = new Float64Array(length);
  const weight = 1 / members.length;
  for (const member of members) {
    const offset = member.length - length;
    for (let day = 0; day < length; day++) mean[day] += weight * member[offset + day];
  }
  return mean;
}
