import type { Journal } from "../engine/journal.js";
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

export function activityOf(journal: Journal, symbolCount: number, barsPerYear: number): Activity {
  const { equity, traded, costs } = journal;
  const years = (equity.length - 1) / barsPerYear;
  const firstPurchase = traded.findIndex((value) => value > 0);
  let turnover = 0;
  let drag = 0;
  for (let day = 1; day < equity.length; day++) {
    if (day !== firstPurchase) turnover += traded[day] / equity[day - 1] / 2;
    drag += costs[day] / equity[day - 1];
  }
  return {
    turnover: finiteOrNull(turnover / years),
    ...allocationOf(journal, symbolCount),
    costs: finiteOrNull(drag / years),
    costsPaid: sum(costs),
  };
}

function allocationOf(
  { decisions }: Journal,
  symbolCount: number,
): Pick<Activity, "allocationStability" | "effectiveAssets"> {
  const changes: number[] = [];
  const breadths: number[] = [];
  let previous = new Float64Array(symbolCount);
  let current = new Float64Array(symbolCount);
  for (const { isRebalance, cells } of decisions) {
    if (!isRebalance) continue;
    [previous, current] = [current, previous.fill(0)];
    for (let at = 0; at < cells.length; at += 2) current[cells[at] | 0] = cells[at + 1];
    let change = 0;
    let gross = 0;
    let squares = 0;
    for (let id = 0; id < symbolCount; id++) {
      const weight = current[id];
      change += Math.abs(weight - previous[id]) / 2;
      gross += Math.abs(weight);
      squares += weight * weight;
    }
    if (breadths.length > 0) changes.push(change);
    if (gross > 0) breadths.push(gross ** 2 / squares);
  }
  return {
    allocationStability: finiteOrNull(1 - mean(changes)),
    effectiveAssets: finiteOrNull(mean(breadths)),
  };
}
