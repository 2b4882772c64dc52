import type { PortfolioContext } from "../engine/strategy/stages.js";

/** What it costs in a year to trade a weight of 1 at every rebalance. */
export function annualCostRate({ account, barsPerYear, holdingBars }: PortfolioContext): number {
  return (account.costRate * barsPerYear) / holdingBars;
}
