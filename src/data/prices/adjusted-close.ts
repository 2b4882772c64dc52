import { roundSplit } from "../adjustment.js";
import type { Report } from "../findings.js";
import type { Payment } from "./dividends.js";
import { roundingError } from "./moves.js";

/** A symbol's closes, and what its file states of each bar. NaN where a cell is blank. */
export interface StatedColumns {
  readonly close: Float64Array;
  readonly dividend?: Float64Array;
  readonly split?: Float64Array;
  readonly capitalGains?: Float64Array;
}

/** An event behind an adjusted close. */
export interface Step extends Payment {
  /** The dividend that the file states, where that does not explain the step. */
  readonly disputed?: number;
}

/** Vendors compute in single precision or print six digits, whatever the decimals suggest. */
const LEAST_NOISE = 5e-6;
/** Smaller steps cannot be told from a cash distribution, or from a day's move. */
const LEAST_CLEAR_SPLIT = 1.2;
const LEAST_TELLING_MOVES = 20;
const LARGEST_DIVIDEND_BESIDE_SPLIT = 0.025;

/** Whether the adjusted close steps at the stated splits, but at none of the stated dividends. */
export function adjustsSplitsOnly(
  adjusted: Float64Array,
  { close, dividend, split }: StatedColumns,
): boolean {
  let steps = false;
  let dividends = 0;
  for (let bar = 1; dividend && split && bar < close.length; bar++) {
    const step = adjusted[bar] / close[bar] / (adjusted[bar - 1] / close[bar - 1]);
    if ((split[bar] || 1) !== 1) steps ||= Math.abs(step / split[bar] - 1) < 0.01;
    else if (dividend[bar] > 0) {
      if (step - 1 > dividend[bar] / close[bar] / 2) return false;
      dividends++;
    }
  }
  return steps && dividends > 0;
}

/**
 * The ratio of adjusted to plain close steps by split ÷ (1 − dividend × split ÷ previous close) at each event
 * that the plain close leaves out. Steps are measured from the last event, not the last bar, so that rounding
 * neither pays dividends nor adds up. Each price's rounding is judged by its own digits, so that rows which are
 * added later change nothing. Stated amounts are used where they explain the step.
 */
export function findSteps(adjusted: Float64Array, file: StatedColumns, report: Report): Step[] {
  const { close } = file;
  const exactCloses = countExactCloses(close, adjusted);
  const noiseAt = (bar: number, isExact: boolean): number =>
    (isExact ? 0 : roundingAt(close, bar)) + roundingAt(adjusted, bar) + LEAST_NOISE;
  const steps: Step[] = [];
  let level = NaN;
  let levelBar = 0;
  let leastTolerance = 0;
  let hasFallen = false;
  for (let bar = 0; bar < close.length; bar++) {
    const factor = adjusted[bar] / close[bar];
    const step = factor / level;
    const cash = file.dividend?.[bar] || 0;
    if (Number.isNaN(factor) || (cash === 0 && Math.abs(step - 1) <= leastTolerance)) continue;
    if (!Number.isNaN(level)) {
      const isExact = bar < exactCloses;
      const tolerance = noiseAt(bar, isExact) + noiseAt(levelBar, isExact);
      if (cash === 0 && Math.abs(step - 1) <= tolerance) continue;
      const stated = file.split?.[bar] || (file.capitalGains?.[bar] ? 1 : NaN);
      const mayBeSplit = Math.max(step, 1 / step) >= LEAST_CLEAR_SPLIT - tolerance || stated > 0;
      const paidBeside = mayBeSplit && cash < close[bar] ? cash / close[bar] : 0;
      const split =
        file.capitalGains?.[bar] && stated === 1 ? 1 : splitIn(step * (1 - paidBeside), tolerance, stated);
      const paid = 1 - split / step;
      const derived = paid > tolerance ? (paid * close[bar - 1]) / split : 0;
      const statedYield = (cash * split) / close[bar - 1];
      const agrees = Math.abs(statedYield - paid) <= tolerance + 0.1 * statedYield;
      const dividend = agrees ? cash : derived;
      const disputed = agrees || cash === 0 ? undefined : cash;
      const isBlip = cash === 0 && Math.abs(adjusted[bar + 1] / close[bar + 1] / level - 1) < paid / 2;
      if (split === 1 && (dividend === 0 || isBlip)) {
        if (disputed) steps.push({ bar, split, dividend, disputed });
        if (paid < -0.005 && !hasFallen) {
          const problem =
            "has an adjusted close that falls against the close, as no dividend or split would make it.";
          report("warning", "factor falls", bar, `${problem} The close is used.`);
          hasFallen = true;
        }
        continue;
      }
      steps.push({ bar, split, dividend, disputed });
    }
    level = factor;
    levelBar = bar;
    leastTolerance = noiseAt(bar, true) + LEAST_NOISE;
    hasFallen = false;
  }
  return steps;
}

/** As a share of the price. One such as 7.19, between 7.3291 and 7.2886, has only lost its trailing zeros. */
function roundingAt(prices: Float64Array, bar: number): number {
  const before = roundingError(prices[Math.max(bar - 1, 0)]);
  const after = roundingError(prices[Math.min(bar + 1, prices.length - 1)]);
  return Math.min(roundingError(prices[bar]), Math.max(before, after)) / prices[bar];
}

/**
 * The split within a step: 1 where the step is a distribution, such as a spin-off paid as cash. Small splits
 * come in sixtieths and large ones in halves, so a step that happens to be 19 ÷ 7 is none.
 */
function splitIn(step: number, tolerance: number, stated = NaN): number {
  if (stated > 0 && Math.abs(Math.log(step / stated)) < Math.abs(Math.log(step))) return stated;
  if (step > 1 / LEAST_CLEAR_SPLIT && step < LEAST_CLEAR_SPLIT - tolerance) return 1;
  const simple = roundSplit(step, Math.max(tolerance, 1e-4));
  const ratio = Math.max(simple, 1 / simple);
  const parts = ratio * (ratio < 3 ? 60 : 2);
  if (Math.abs(parts - Math.round(parts)) < 1e-9) return simple;
  const below = step < 1 ? 1 / Math.ceil(1 / step) : Math.floor(step * 2) / 2;
  if (below !== 1 && step / below - 1 < LARGEST_DIVIDEND_BESIDE_SPLIT) return below;
  return Math.min(step, 1);
}

/**
 * Rounded closes make the ratio wobble. Until it first falls they count as exact, if enough of them have moved
 * by then, so that a cent's dividend shows on its day. This gives their number.
 */
function countExactCloses(close: Float64Array, adjusted: Float64Array): number {
  let bar = 1;
  let moves = 0;
  for (; bar < close.length; bar++) {
    const fall = 1 - (adjusted[bar] * close[bar - 1]) / (close[bar] * adjusted[bar - 1]) - 2 * LEAST_NOISE;
    if (
      fall > 0 &&
      fall >
        roundingError(adjusted[bar]) / adjusted[bar] + roundingError(adjusted[bar - 1]) / adjusted[bar - 1]
    )
      break;
    if (close[bar] !== close[bar - 1]) moves++;
  }
  return moves >= LEAST_TELLING_MOVES ? bar : 0;
}

/** The adjusted close that an exchange's restated previous closes imply. */
export function adjustedFromRestated(close: Float64Array, restated: Float64Array): Float64Array {
  let factor = 1;
  return close.map((price, bar) => {
    if (bar > 0 && restated[bar] > 0) factor *= close[bar - 1] / restated[bar];
    return price * factor;
  });
}
