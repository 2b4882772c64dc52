import type { History } from "../market/history.js";
import { covariancesWithPortfolio } from "../math/covariance/portfolio-covariances.js";
import { copyVector, multiplyEntries, newVector } from "../math/linalg/vector.js";
import { deviation, mean, sum } from "../math/statistics.js";
import { type HeldColumns, keepDays } from "./holdings.js";
import { finiteOrNull, simpleReturns } from "./metrics.js";

/** A holding's or a sector's part of the portfolio. The shares of the variance add up to 1, and a hedge's is negative. */
export interface RiskShare {
  readonly name: string;
  readonly weight: number;
  readonly share: number;
}

export interface VolatilityForecast {
  readonly date: string;
  /** Annual: that of the holdings at this month's end, had they been held through the year before. */
  readonly predicted: number;
  /** Annual: the portfolio's, over the month that followed. */
  readonly realised: number;
}

/** Where a run's risk lay, and how well it could be foreseen. */
export interface RiskAnalysis {
  /** Means over the month ends on which something was held, with the largest share first. */
  readonly symbols: readonly RiskShare[];
  readonly sectors: readonly RiskShare[];
  readonly months: readonly VolatilityForecast[];
  /** The root mean squares of the months' figures. */
  readonly predictedVolatility: number | null;
  readonly realisedVolatility: number | null;
}

interface HeldRun {
  readonly dates: readonly string[];
  readonly unitValue: Float64Array;
  readonly holdings: Iterable<HeldColumns>;
  /** What the ids stand for. */
  readonly symbols: readonly string[];
  readonly barsPerYear: number;
}

/** A covariance needs this many returns to be worth reading. */
const FEWEST_RETURNS = 12;
export const NO_SECTOR = "no sector";

/** Each holding's covariance with the whole, over the last `bars`. Before a symbol listed, its returns count as zeros. */
function splitVariance(
  symbols: readonly string[],
  weights: Float64Array,
  history: History,
  bars: number,
): Float64Array {
  const windows = symbols.map((symbol) => history.returnsView(symbol, bars));
  const days = windows.reduce((longest, { length }) => Math.max(longest, length), 0);
  if (days < FEWEST_RETURNS) return newVector(0);
  return multiplyEntries(weights, covariancesWithPortfolio(windows, days, weights));
}

type Total = Record<"weight" | "share", number>;

function addShare(totals: Map<string, Total>, name: string, weight: number, share: number): void {
  const total = totals.get(name);
  if (total) {
    total.weight += weight;
    total.share += share;
  } else totals.set(name, { weight, share });
}

/** `history` is that of the run's last day. */
export function analyseRisk(
  { dates, unitValue, holdings, symbols: names, barsPerYear }: HeldRun,
  history: History,
): RiskAnalysis {
  const ends = [...dates.keys()].filter((day) => dates[day].slice(0, 7) !== dates[day + 1]?.slice(0, 7));
  const kept = keepDays(holdings, new Set(ends.map((day) => dates[day])));
  const held = new Map(kept.map((day) => [day.date, day]));
  const totals = [new Map<string, Total>(), new Map<string, Total>()];
  const months: VolatilityForecast[] = [];
  let counted = 0;
  ends.forEach((day, month) => {
    const then = history.ago(dates.length - 1 - day);
    const columns = held.get(dates[day]);
    if (!columns) return;
    const symbols: string[] = [];
    const weights: number[] = [];
    for (let i = 0; i < columns.ids.length; i++) {
      if (columns.weights[i] === 0) continue;
      symbols.push(names[columns.ids[i]]);
      weights.push(columns.weights[i]);
    }
    const parts = splitVariance(symbols, copyVector(weights), then, Math.max(barsPerYear, FEWEST_RETURNS));
    const variance = sum(parts);
    if (!(variance > 0)) return;
    counted++;
    symbols.forEach((symbol, i) => {
      addShare(totals[0], symbol, weights[i], parts[i] / variance);
      addShare(totals[1], then.sector(symbol) ?? NO_SECTOR, weights[i], parts[i] / variance);
    });
    const next = simpleReturns(unitValue.subarray(day, (ends[month + 1] ?? day) + 1));
    const realised = (next.length > 1 ? deviation(next) : Math.abs(next[0])) * Math.sqrt(barsPerYear);
    if (realised >= 0)
      months.push({ date: dates[day], predicted: Math.sqrt(variance * barsPerYear), realised });
  });
  const [symbols, sectors] = totals.map((shares) =>
    [...shares]
      .map(([name, { weight, share }]) => ({ name, weight: weight / counted, share: share / counted }))
      .sort((a, b) => b.share - a.share),
  );
  const overall = (key: "predicted" | "realised"): number | null =>
    finiteOrNull(Math.sqrt(mean(months.map((month) => month[key] ** 2))));
  return {
    symbols,
    sectors: sectors.every(({ name }) => name === NO_SECTOR) ? [] : sectors,
    months,
    predictedVolatility: overall("predicted"),
    realisedVolatility: overall("realised"),
  };
}
