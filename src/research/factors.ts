import { type FactorRegression, regressOnFactors } from "../analytics/factor-regression.js";
import { excessReturns, simpleReturns } from "../analytics/metrics.js";
import { findSharedDays, pickDays } from "../analytics/relative-performance.js";
import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import { type Day, guessNextDay, periodNumber } from "../data/day.js";
import type { Market, Series } from "../data/market.js";
import { alignLevels, readLevels } from "./benchmark.js";
import type { BacktestResult } from "./result.js";
import type { Settings } from "./settings.js";
import type { Span } from "./span.js";

/** The regressions of a comparison's portfolios on the factors that the user named. */
export interface FactorAttribution {
  readonly from: string;
  readonly to: string;
  /** The series that was taken as the risk-free return, where it is not the run's rate. */
  readonly riskFree?: string;
  readonly portfolios: readonly (FactorRegression & { readonly name: string })[];
}

interface Factor {
  readonly name: string;
  /** What it compounds to, by calendar index; NaN where it has no value. */
  readonly levels: Float64Array;
  /** Returns in Kenneth French's layout are in excess of the risk-free rate already. Those of a price are not. */
  readonly isExcess: boolean;
}

/** What Kenneth French's files call the risk-free return. */
const RISK_FREE = "RF";
/** The fewest returns for each coefficient. */
const RETURNS_EACH = 5;

/** The levels of a series of returns in percent. Those of months or years stand on the last trading day of each. */
function compound({ days, values, period }: Series, market: Market): Float64Array {
  let level = 1;
  const levels = values.map((percent) => (level *= 1 + percent / 100));
  if (period !== "month" && period !== "year") return alignLevels(market, days, levels);
  const periodOf = (day: Day): number => periodNumber(day, `${period}ly`);
  const byPeriod = new Map(Array.from(days, (day, at) => [periodOf(day), levels[at]]));
  return Float64Array.from(market.days, (day, index) => {
    const endsPeriod = periodOf(market.days[index + 1] ?? guessNextDay(market.days)) !== periodOf(day);
    return (endsPeriod && byPeriod.get(periodOf(day))) || Number.NaN;
  });
}

export function readFactor(market: Market, name: string): Factor {
  const series = market.series.find((entry) => entry.name === name);
  return series?.period
    ? { name, levels: compound(series, market), isExcess: true }
    : { name, levels: readLevels(market, name, "factor"), isExcess: false };
}

/** Uses the returns between the days on which the run and all the factors have a value. */
export function attributeToFactors(
  portfolios: readonly BacktestResult[],
  names: readonly string[],
  { market, riskFreeRates, barsPerYear }: Settings,
  { firstIndex, lastIndex }: Span,
): FactorAttribution {
  const factors = names.map((name) => readFactor(market, name));
  const usesOwnRate =
    factors.some(({ isExcess }) => isExcess) &&
    market.series.some(({ name, period }) => name === RISK_FREE && period);
  const bill = usesOwnRate ? readFactor(market, RISK_FREE) : undefined;
  const inRun = ({ levels }: Factor): Float64Array => levels.subarray(firstIndex, lastIndex + 1);
  const needed = [...factors, ...(bill ? [bill] : [])].map(inRun);
  const present = needed[0].map((_, day) => needed.reduce((total, levels) => total + levels[day], 0));
  const shared = findSharedDays(present, riskFreeRates.subarray(firstIndex), barsPerYear);
  const { days } = shared;
  const fewest = RETURNS_EACH * (names.length + 1);
  if (days.length <= fewest) {
    throw new InputError(
      `The factors ${listNames(names)} share ${Math.max(days.length - 1, 0)} returns with the run, and a regression on them needs ${fewest}.`,
    );
  }
  const returnsOf = (levels: Float64Array): Float64Array => simpleReturns(pickDays(levels, days));
  const rates = bill
    ? returnsOf(inRun(bill)).map((value) => value * shared.barsPerYear)
    : shared.riskFreeRates;
  const excessOf = (levels: Float64Array): Float64Array =>
    excessReturns(returnsOf(levels), rates, shared.barsPerYear);
  const returns = new Map(
    factors.map((factor) => [factor.name, (factor.isExcess ? returnsOf : excessOf)(inRun(factor))]),
  );
  return {
    from: market.dates[firstIndex + days[0]],
    to: market.dates[firstIndex + days[days.length - 1]],
    riskFree: bill?.name,
    portfolios: portfolios
      .filter(({ unitValue }) => unitValue.length === present.length)
      .map(({ name, unitValue }) => {
        const regression = regressOnFactors(excessOf(unitValue), returns, shared.barsPerYear);
        if (regression) return { name, ...regression };
        throw new InputError(
          `Of the factors ${listNames(names)}, one is constant or follows from the others. Leave it out.`,
        );
      }),
  };
}
