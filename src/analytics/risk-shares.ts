import type { History } from "../market/history.js";
import { deviation, mean, sampleCovariance, sum } from "../math/statistics.js";
import type { DatedPositions } from "./holdings.js";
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

export interface HeldRun {
  readonly dates: readonly string[];
  readonly unitValue: Float64Array;
  readonly positions: Iterable<DatedPositions>;
  readonly barsPerYear: number;
}

/** A covariance needs this many returns to be worth reading. */
const FEWEST_RETURNS = 12;
const NO_SECTOR = "no sector";

/** Each holding's covariance with the whole, over the last `bars`. Before a symbol listed, its returns count as zeros. */
function splitVariance(
  weights: readonly (readonly [string, number])[],
  history: History,
  bars: number,
): number[] {
  const windows = weights.map(([symbol]) => history.returnsView(symbol, bars));
  const whole = new Float64Array(Math.max(0, ...windows.map(({ length }) => length)));
  if (whole.length < FEWEST_RETURNS) return [];
  windows.forEach((window, i) => {
    const offset = whole.length - window.length;
    for (let k = 0; k < window.length; k++) whole[offset + k] += weights[i][1] * window[k];
  });
  const padded = new Float64Array(whole.length);
  return windows.map((window, i) => {
    padded.fill(0).set(window, whole.length - window.length);
    return weights[i][1] * sampleCovariance(padded, whole);
  });
}

/** `history` is that of the run's last day. */
export function analyseRisk(
  { dates, unitValue, positions, barsPerYear }: HeldRun,
  history: History,
): RiskAnalysis {
  const ends = [...dates.keys()].filter((day) => dates[day].slice(0, 7) !== dates[day + 1]?.slice(0, 7));
  const held = new Map<string, DatedPositions["weights"]>(ends.map((day) => [dates[day], new Map()]));
  for (const { date, weights } of positions) if (held.has(date)) held.set(date, weights);
  const totals = [new Map<string, RiskShare>(), new Map<string, RiskShare>()];
  const months: VolatilityForecast[] = [];
  let counted = 0;
  ends.forEach((day, month) => {
    const then = history.ago(dates.length - 1 - day);
    const weights = [...(held.get(dates[day]) ?? [])].filter(([, weight]) => weight !== 0);
    const parts = splitVariance(weights, then, Math.max(barsPerYear, FEWEST_RETURNS));
    const variance = sum(parts);
    if (!(variance > 0)) return;
    counted++;
    weights.forEach(([symbol, weight], i) => {
      [symbol, then.sector(symbol) ?? NO_SECTOR].forEach((name, kind) => {
        const before = totals[kind].get(name) ?? { weight: 0, share: 0 };
        totals[kind].set(name, {
          name,
          weight: before.weight + weight,
          share: before.share + parts[i] / variance,
        });
      });
    });
    const next = simpleReturns(unitValue.subarray(day, (ends[month + 1] ?? day) + 1));
    const realised = (next.length > 1 ? deviation(next) : Math.abs(next[0])) * Math.sqrt(barsPerYear);
    if (realised >= 0)
      months.push({ date: dates[day], predicted: Math.sqrt(variance * barsPerYear), realised });
  });
  const [symbols, sectors] = totals.map((shares) =>
    [...shares.values()]
      .map(({ name, weight, share }) => ({ name, weight: weight / counted, share: share / counted }))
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
