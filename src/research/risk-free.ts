import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import { formatDay, indexFrom, indexUpTo, sortGaps } from "../data/day.js";
import type { Market, Series } from "../data/market.js";
import { quantile } from "../math/statistics.js";
import type { Span } from "./span.js";

/** What one unit of a series is, as an annual fraction. */
const UNITS = { percent: 0.01, fraction: 1, "daily-percent": 2.52, "monthly-percent": 0.12 };
export type RiskFreeUnit = keyof typeof UNITS;
export const RISK_FREE_UNITS = Object.keys(UNITS) as RiskFreeUnit[];

const UNIT_OF_PERIOD = { day: "daily-percent", month: "monthly-percent", year: "percent" } as const;
const ASK_FOR_UNIT = `Say what it is in, with --risk-free-unit and one of: ${RISK_FREE_UNITS.join(", ")}.`;

/** A series that never passes this may be in fractions, or in percent a day. */
const LEAST_PERCENT = 0.3;
/** A monthly series that never passes this may be in percent a month. */
const LEAST_MONTHLY_PERCENT = 1.5;
/** An annual rate above this is more likely a price, or in basis points. */
export const HIGHEST_RATE = 0.45;
/** A rate may be this many days older than its own spacing explains. */
const GRACE_DAYS = 100;

interface RiskFreeOptions {
  readonly riskFree: number | string;
  readonly riskFreeUnit?: RiskFreeUnit;
}

export interface RiskFreeRates {
  /** By calendar index: the annual rate known at that close. */
  readonly riskFreeRates: Float64Array;
  /** The first calendar index at which the rate is known. */
  readonly riskFreeFrom: number;
}

export function readRiskFreeRates(
  market: Market,
  { riskFree, riskFreeUnit }: RiskFreeOptions,
): RiskFreeRates {
  const rates = new Float64Array(market.days.length);
  if (typeof riskFree === "number") {
    if (riskFreeUnit) throw new InputError("--risk-free-unit needs --risk-free to name a series.");
    return { riskFreeRates: rates.fill(riskFree), riskFreeFrom: 0 };
  }
  const series = findSeries(market, riskFree);
  const unit = UNITS[riskFreeUnit ?? inferUnit(series)];
  const riskFreeFrom = indexFrom(market.days, series.knownOn[0]);
  for (let index = riskFreeFrom; index < rates.length; index++) {
    rates[index] = series.values[indexUpTo(series.knownOn, market.days[index])] * unit;
  }
  return { riskFreeRates: rates, riskFreeFrom };
}

/** Stops a run on some day of which the rate would be long out of date, or not a rate at all. */
export function checkRiskFreeRates(
  market: Market,
  rates: Float64Array,
  { riskFree, riskFreeUnit }: RiskFreeOptions,
  { firstIndex, lastIndex }: Span,
): void {
  if (typeof riskFree === "number") return;
  const series = findSeries(market, riskFree);
  const oldest = findLongestWait(series) + GRACE_DAYS;
  const isStated = riskFreeUnit !== undefined || series.period !== undefined;
  for (let index = firstIndex; index <= lastIndex; index++) {
    const latest = indexUpTo(series.knownOn, market.days[index]);
    if (market.days[index] - series.knownOn[latest] > oldest) {
      throw new InputError(
        `On ${market.dates[index]}, the latest value of the risk-free series ${riskFree} is that of ` +
          `${formatDay(series.days[latest])}. Add the later rates to its file, run on the dates that it covers, ` +
          "or give --risk-free a number.",
      );
    }
    if (Math.abs(rates[index]) > (isStated ? 2 : HIGHEST_RATE)) {
      throw new InputError(
        `The risk-free series ${riskFree} is ${series.values[latest]} on ${market.dates[index]}, which would be ` +
          `${Math.round(100 * rates[index])}% a year. Check that it is a rate. ${ASK_FOR_UNIT}`,
      );
    }
  }
}

function findSeries({ series }: Market, name: string): Series {
  const found = series.find((entry) => entry.name === name);
  if (found) return found;
  throw new InputError(
    `The risk-free rate "${name}" is neither a fraction, such as 0.04, nor a series. ` +
      `The data's series are: ${listNames(series.map((entry) => entry.name))}.`,
  );
}

function inferUnit(series: Series): RiskFreeUnit {
  const { name, values, period, factors } = series;
  if (period) return UNIT_OF_PERIOD[period];
  if (factors) throw new InputError(`The series ${name} is a fund's price. Give --risk-free a rate.`);
  const highest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const isMonthly = Math.abs(quantile(sortGaps(series.days), 0.5) - 30) <= 3;
  if (highest === 0 || highest > (isMonthly ? LEAST_MONTHLY_PERCENT : LEAST_PERCENT)) return "percent";
  throw new InputError(
    `The risk-free series ${name} is never above ${highest}, so it may not be in percent a year. ${ASK_FOR_UNIT}`,
  );
}

/** The days for which one value may stand. A series that lists only a rate's changes can be silent for years. */
function findLongestWait(series: Series): number {
  const gaps = sortGaps(series.days);
  if (gaps.length === 0) return 0;
  const usual = quantile(gaps, 0.5);
  const listsChanges = usual > 7 && quantile(gaps, 0.9) > 1.5 * usual;
  return listsChanges ? gaps[gaps.length - 1] : 2 * usual;
}
