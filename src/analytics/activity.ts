import { mean, sum } from "../math/statistics.js";
import { finiteOrNull } from "./metrics.js";

/** How a portfolio traded. An undefined figure is `null`. */
export interface Activity {
  /** Half the traded value ÷ equity, a year, without the first purchase. */
  readonly turnover: number | null;
  /** 1 − the mean one-way change between the targets of successive rebalances. */
  readonly allocationStability: number | null;
  /** The mean over rebalances of (Σ|w|)² ÷ Σw². */
  readonly effectiveAssets: number | null;
  /** Fees, slippage and borrowing ÷ equity, a year. */
  readonly costs: number | null;
  /** The same, as a total in cash. */
  readonly costsPaid: number | null;
}

/** A value for each day of a run. */
export interface TradingCurves {
  readonly equity: Float64Array;
  readonly traded: Float64Array;
  readonly costs: Float64Array;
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
  curves: TradingCurves,
  rebalances: Iterable<Float64Array>,
  barsPerYear: number,
): Activity {
  const lastDay = curves.equity.length - 1;
  const years = lastDay / barsPerYear;
  return {
    turnover: finiteOrNull(cumulativeTurnover(curves)[lastDay] / years),
    ...measureAllocation(rebalances),
    costs: finiteOrNull(cumulativeCosts(curves)[lastDay] / years),
    costsPaid: sum(curves.costs),
  };
}

function measureAllocation(
  rebalances: Iterable<Float64Array>,
): Pick<Activity, "allocationStability" | "effectiveAssets"> {
  const changes: number[] = [];
  const breadths: number[] = [];
  let previous: Float64Array | undefined;
  for (const weights of rebalances) {
    previous ??= new Float64Array(weights.length);
    let change = 0;
    let gross = 0;
    let squares = 0;
    for (let id = 0; id < weights.length; id++) {
      const weight = weights[id];
      change += Math.abs(weight - previous[id]) / 2;
      gross += Math.abs(weight);
      squares += weight * weight;
      previous[id] = weight;
    }
    if (breadths.length > 0) changes.push(change);
    if (gross > 0) breadths.push(gross ** 2 / squares);
  }
  return {
    allocationStability: finiteOrNull(1 - mean(changes)),
    effectiveAssets: finiteOrNull(mean(breadths)),
  };
}
