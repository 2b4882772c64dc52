import { stepStates } from "../../learn/hmm/forecast.js";
import {
  filterStates,
  fitHmm,
  type GaussianHmm,
  type HmmPrior,
  type StateAssignment,
} from "../../learn/hmm/hmm.js";
import { assignByVolatility, orderByVolatility } from "../../learn/hmm/states.js";
import type { History } from "../../market/history.js";
import { fromRows, type Matrix, row, zeros } from "../../math/linalg/matrix.js";
import { formBaskets, meanSeries } from "../baskets.js";
import { readSeries, type SeriesInput } from "../series-input.js";
import type { LogReturns } from "./log-returns.js";

const FIRST_FIT_STEPS = 50;
/** A refit starts from the last fit, whose window differs by a few days in a hundred, so EM runs on across refits. */
const REFIT_STEPS = 1;
/** The gain in log-likelihood a day below which a fit stops early. */
const TOLERANCE = 1e-4;

/** The fitted model and the state probabilities, as of one day. */
export interface RegimeState extends StateAssignment {
  readonly model: GaussianHmm;
  /** The symbols behind each of the model's dimensions of returns. */
  readonly baskets: readonly (readonly string[])[];
  readonly tradingDays: number;
}

export interface RegimeSetting {
  readonly states: number;
  readonly stickiness: number;
  readonly series: readonly SeriesInput[];
  readonly returns: LogReturns;
}

/** Enough pseudo-counts to keep an empty state finite, and too few to move one that has data. */
export function weakPrior(dimensions: number): HmmPrior {
  return { transitions: 1, stays: 0, observations: dimensions + 2, varianceFloor: 1e-8 };
}

/** The state probabilities on one day of the window; by default today. */
export function statesOn({ rows, columns, data }: Matrix, day = columns - 1): number[] {
  return Array.from({ length: rows }, (_, state) => data[state * columns + day]);
}

/**
 * Fits the model on the window that at least half of the symbols have, so that one new listing does not cut
 * it short. A warm start carries over the days' state probabilities, not the parameters, and so survives any
 * change of symbols.
 */
export function refitRegimes(
  setting: RegimeSetting,
  history: History,
  symbols: readonly string[],
  previous?: RegimeState,
): RegimeState {
  const lengths = symbols.map((symbol) => setting.returns.read(history, symbol).length);
  const days = lengths.toSorted((a, b) => a - b)[lengths.length >> 1];
  const complete = symbols.filter((_, index) => lengths[index] >= days);
  const windows = complete.map((symbol) => setting.returns.read(history, symbol).subarray(-days));
  const baskets = formBaskets(windows).map((basket) => basket.map((index) => complete[index]));
  const observations = observe(setting, history, baskets, days);
  const start = previous
    ? { ...previous, probabilities: lastDays(previous.probabilities, days) }
    : assignByVolatility(observations, baskets.length, setting.states);
  const fit = fitHmm(observations, start, {
    prior: { ...weakPrior(observations.rows), stays: setting.stickiness * days },
    steps: previous ? REFIT_STEPS : FIRST_FIT_STEPS,
    tolerance: TOLERANCE * days,
  });
  return { ...orderByVolatility(fit, baskets.length), baskets, tradingDays: history.tradingDays };
}

/**
 * Runs the forward filter over the days since `previous`, with its parameters. The new days join the end of
 * the window. It is `undefined` where more days have passed than the window holds.
 */
export function advanceRegimes(
  setting: RegimeSetting,
  history: History,
  previous: RegimeState,
): RegimeState | undefined {
  const { model, baskets, probabilities } = previous;
  const days = history.tradingDays - previous.tradingDays;
  if (days === 0) return previous;
  if (days > probabilities.columns) return undefined;
  const start = stepStates(statesOn(probabilities), model.transitions);
  const filtered = filterStates({ ...model, start }, observe(setting, history, baskets, days));
  const joined = zeros(setting.states, probabilities.columns);
  for (let state = 0; state < setting.states; state++) {
    row(joined, state).set(row(probabilities, state).subarray(days));
    row(joined, state).set(row(filtered, state), joined.columns - days);
  }
  return { ...previous, probabilities: joined, tradingDays: history.tradingDays };
}

/** The last `days` columns. Days before the first are given to no state. */
export function lastDays(probabilities: Matrix, days: number): Matrix {
  const result = zeros(probabilities.rows, days);
  const kept = Math.min(days, probabilities.columns);
  for (let state = 0; state < result.rows; state++) {
    row(result, state).set(row(probabilities, state).subarray(-kept), days - kept);
  }
  return result;
}

/** Dimensions × days: the baskets' log returns, and then the series. */
function observe(
  setting: RegimeSetting,
  history: History,
  baskets: RegimeState["baskets"],
  days: number,
): Matrix {
  const returns = baskets.map((basket) => {
    const members = basket.map((symbol) => setting.returns.read(history, symbol));
    return meanSeries(members, days);
  });
  return fromRows([...returns, ...setting.series.map((input) => backFill(readSeries(history, input, days)))]);
}

/** Days before a series begins take its first value, which is known by today, or 0 if it has none yet. */
function backFill(values: Float64Array): Float64Array {
  const first = values.findIndex((value) => !Number.isNaN(value));
  return first < 0 ? values.fill(0) : values.fill(values[first], 0, first);
}
