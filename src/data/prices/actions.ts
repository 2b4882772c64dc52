import { roundSplit } from "../adjustment.js";
import type { Report } from "../findings.js";
import type { CorporateAction } from "../market.js";

/** What a file says of one symbol's splits and dividends, bar by bar. NaN where a cell is blank. */
export interface Adjustments {
  readonly days: Int32Array;
  readonly close: Float64Array;
  readonly adjustedClose?: Float64Array;
  readonly dividend?: Float64Array;
  readonly split?: Float64Array;
  /** The file is yfinance's, whose prices are adjusted for splits, and for dividends too without Adj Close. */
  readonly fromYfinance?: boolean;
}

/** Vendors compute in single precision or print six digits, whatever the decimals suggest. */
const LEAST_NOISE = 5e-6;
/** Smaller steps cannot be told from a cash distribution, or from a day's move. */
const LEAST_CLEAR_SPLIT = 1.2;
/** In squared log returns: what a 6-for-5 split gives on a day that is otherwise flat. */
const CLEAR_EVIDENCE = 0.03;
const LEAST_TELLING_MOVES = 50;
const LARGEST_DIVIDEND_BESIDE_SPLIT = 0.025;

/** The splits and dividends that are not yet inside the closes, each once. */
export function inferActions(file: Adjustments, report: Report): CorporateAction[] {
  const { days, close, adjustedClose, dividend, split } = file;
  if (adjustedClose && !adjustsSplitsOnly(adjustedClose, file))
    return actionsBehind(adjustedClose, file, report);
  if (!dividend && !split) return [];
  const splitsInside = splitsAreInside(file);
  if (splitsInside && file.fromYfinance) return [];
  const actions: CorporateAction[] = [];
  for (let bar = 1; bar < close.length; bar++) {
    const ratio = splitsInside ? 1 : split?.[bar] || 1;
    const cash = dividend?.[bar] || 0;
    if (ratio !== 1 || cash !== 0) actions.push({ day: days[bar], split: ratio, dividend: cash });
  }
  return actions;
}

/** Whether the adjusted close steps at the stated splits, but at none of the stated dividends. */
function adjustsSplitsOnly(adjusted: Float64Array, { close, dividend, split }: Adjustments): boolean {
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

/** Whether the closes run smoothly through the stated splits, where traded prices would jump. */
function splitsAreInside({ close, split, fromYfinance = false }: Adjustments): boolean {
  let evidence = 0;
  for (let bar = 1; split && bar < close.length; bar++) {
    const size = Math.log(split[bar] || 1);
    if (!(Math.abs(size) >= Math.log(LEAST_CLEAR_SPLIT))) continue;
    const fall = Math.log(close[bar - 1] / close[bar]);
    evidence += (fall - size) ** 2 - fall ** 2;
  }
  return evidence > (fromYfinance ? -CLEAR_EVIDENCE : CLEAR_EVIDENCE);
}

/**
 * The ratio of adjusted to plain close steps by split ÷ (1 − dividend × split ÷ previous close) at each event
 * that the plain close leaves out. Steps are measured from the last event, not the last bar, so that rounding
 * neither pays dividends nor adds up. Stated amounts are used where they explain the step.
 */
function actionsBehind(adjusted: Float64Array, file: Adjustments, report: Report): CorporateAction[] {
  const { days, close } = file;
  const adjustedRounding = detectRounding(adjusted);
  const closeRounding = isExact(close, adjusted, adjustedRounding) ? 0 : detectRounding(close);
  const actions: CorporateAction[] = [];
  let level = NaN;
  let levelNoise = 0;
  let hasFallen = false;
  for (let bar = 0; bar < close.length; bar++) {
    const factor = adjusted[bar] / close[bar];
    const noise = closeRounding / close[bar] + adjustedRounding / adjusted[bar] + LEAST_NOISE;
    const step = factor / level;
    const tolerance = noise + levelNoise;
    const cash = file.dividend?.[bar] || 0;
    if (Number.isNaN(factor) || (Math.abs(step - 1) <= tolerance && cash === 0)) continue;
    if (!Number.isNaN(level)) {
      const split = splitIn(step * (1 - cash / close[bar]), tolerance, file.split?.[bar]);
      const paid = 1 - split / step;
      const derived = paid > tolerance ? (paid * close[bar - 1]) / split : 0;
      const stated = (cash * split) / close[bar - 1];
      const dividend = Math.abs(stated - paid) <= tolerance + 0.1 * stated ? cash : derived;
      const isBlip = cash === 0 && Math.abs(adjusted[bar + 1] / close[bar + 1] / level - 1) < paid / 2;
      if (dividend === 0 && cash !== 0) {
        report(
          "warning",
          "dividend inside",
          bar,
          "has a dividend that is not paid: the adjusted close shows that the close includes it.",
        );
      }
      if (split === 1 && (dividend === 0 || isBlip)) {
        if (paid < -0.005 && !hasFallen) {
          report(
            "warning",
            "factor falls",
            bar,
            "has an adjusted close that falls against the close, as no dividend or split would make it. The close is used.",
          );
          hasFallen = true;
        }
        continue;
      }
      actions.push({ day: days[bar], split, dividend });
    }
    level = factor;
    levelNoise = noise;
    hasFallen = false;
  }
  return actions;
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

/** Rounded closes make the ratio wobble. Where it never falls they are exact, and a cent's dividend shows on its day. */
function isExact(close: Float64Array, adjusted: Float64Array, adjustedRounding: number): boolean {
  let moves = 0;
  for (let bar = 1; bar < close.length; bar++) {
    const step = adjusted[bar] / close[bar] / (adjusted[bar - 1] / close[bar - 1]);
    const noise = adjustedRounding / adjusted[bar] + adjustedRounding / adjusted[bar - 1] + 2 * LEAST_NOISE;
    if (step < 1 - noise) return false;
    if (close[bar] !== close[bar - 1]) moves++;
  }
  return moves >= LEAST_TELLING_MOVES;
}

/** Half a unit of the last decimal that any value has, and at most half a cent. */
function detectRounding(values: Float64Array): number {
  let scale = 100;
  for (let bar = 0; bar < values.length && scale < 1e9; bar++) {
    while (scale < 1e9 && Math.abs(values[bar] * scale - Math.round(values[bar] * scale)) > 1e-3) scale *= 10;
  }
  return 0.5 / scale;
}

/** The adjusted close that an exchange's restated previous closes imply. */
export function adjustedFromRestated(close: Float64Array, restated: Float64Array): Float64Array {
  let factor = 1;
  return close.map((price, bar) => {
    if (bar > 0 && restated[bar] > 0) factor *= close[bar - 1] / restated[bar];
    return price * factor;
  });
}
