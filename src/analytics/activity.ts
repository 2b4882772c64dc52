import { mean, sum } from "../math/statistics.js";
import { finiteOrNull } from "./metrics.js";

/** How a portfolio traded. An undefined figure is `null`. */
export interface Activity {
  /** Half the traded value ÷ equity, a year, without the first purchase. */
  readonly turnover: number | null;
  /** 1 − the mean one-way change between the targets of successive rebalances. */
  readonly allocationStability: number | null;
  /** The mean of (Σ|w|)² ÷ Σw² over the days with holdings. */
  readonly effectiveAssets: number | null;
  /** The means of cash ÷ equity and of gross exposure ÷ equity, without the first day. */
  readonly meanCash: number | null;
  readonly meanExposure: number | null;
  /** Fees, slippage and borrowing ÷ equity, a year. */
  readonly costs: number | null;
  /** The same, as a total in cash. */
  readonly costsPaid: number | null;
}

/** A value for each day of a run. */
interface TradingCurves {
  readonly equity: Float64Array;
  readonly traded: Float64Array;
  readonly costs: Float64Array;
}

/** For each day: the cash, the value of the long and short positions together, and the sum of each position's square. */
interface HoldingCurves {
  readonly cash: Float64Array;
  readonly exposure: Float64Array;
  readonly squaredExposure: ArrayLike<number>;
}

/** For each day, the running total of half the traded value ÷ equity. The first purchase does not count. */
export function cumulativeTurnover({ traded, equity }: TradingCurves): Float64Array {
  const firstPurchase = traded.findIndex((value) => value > 0);
  return accumulate(traded, equity, 0.5, firstPurchase);
}

/** For each day, the running total of costs ÷ equity. */
export function cumulativeCosts({ costs, equity }: TradingCurves): Float64Array {
  return accumulate(costs, equity, 1);
}

/** Each amount is divided by the equity at the close before it. */
function accumulate(
  amounts: Float64Array,
  equity: Float64Array,
  share: number,
  skippedDay = -1,
): Float64Array {
  const totals = new Float64Array(amounts.length);
  for (let day = 1; day < totals.length; day++) {
    totals[day] = totals[day - 1] + (day === skippedDay ? 0 : share * (amounts[day] / equity[day - 1]));
  }
  return totals;
}

/** `rebalances` gives each rebalance's target weights, with the symbols always in the same order. */
export function measureActivity(
  curves: TradingCurves & HoldingCurves,
  rebalances: Iterable<Float64Array>,
  barsPerYear: number,
): Activity {
  const lastDay = curves.equity.length - 1;
  const years = lastDay / barsPerYear;
  return {
    turnover: finiteOrNull(cumulativeTurnover(curves)[lastDay] / years),
    allocationStability: measureStability(rebalances),
    ...measureHoldings(curves),
    costs: finiteOrNull(cumulativeCosts(curves)[lastDay] / years),
    costsPaid: sum(curves.costs),
  };
}

function measureStability(rebalances: Iterable<Float64Array>): number | null {
  const changes: number[] = [];
  let previous: Float64Array | undefined;
  let hasInvested = false;
  for (const weights of rebalances) {
    previous ??= new Float64Array(weights.length);
    let change = 0;
    for (let id = 0; id < weights.length; id++) change += Math.abs(weights[id] - previous[id]) / 2;
    previous.set(weights);
    if (hasInvested) changes.push(change);
    hasInvested ||= change > 0;
  }
  return finiteOrNull(1 - mean(changes));
}

function measureHoldings({
  equity,
  cash,
  exposure,
  squaredExposure,
}: TradingCurves & HoldingCurves): Pick<Activity, "effectiveAssets" | "meanCash" | "meanExposure"> {
  let days = 0;
  let investedDays = 0;
  let cashTotal = 0;
  let exposureTotal = 0;
  let breadthTotal = 0;
  for (let day = 1; day < equity.length && equity[day] > 0; day++) {
    days++;
    cashTotal += cash[day] / equity[day];
    exposureTotal += exposure[day] / equity[day];
    if (exposure[day] === 0) continue;
    investedDays++;
    breadthTotal += (exposure[day] * exposure[day]) / squaredExposure[day];
  }
  return {
    effectiveAssets: finiteOrNull(breadthTotal / investedDays),
    meanCash: finiteOrNull(cashTotal / days),
    meanExposure: finiteOrNull(exposureTotal / days),
  };
}
