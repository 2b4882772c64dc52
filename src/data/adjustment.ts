import { InputError } from "../core/errors.js";
import { countItemsUpTo } from "../math/statistics.js";
import { formatDay, indexFrom } from "./day.js";
import type { BarAction, Bars } from "./market.js";

const SPLIT_TOLERANCE = 1e-4;
const LARGEST_SPLIT_DENOMINATOR = 10;

/** The simple ratio that a split derived from rounded factors stands for: 6.999997 is 7, 0.333333 is 1/3. */
export function roundSplit(split: number, tolerance = SPLIT_TOLERANCE): number {
  const ratio = Math.max(split, 1 / split);
  for (let denominator = 1; denominator <= LARGEST_SPLIT_DENOMINATOR; denominator++) {
    const numerator = Math.round(ratio * denominator);
    if (Math.abs(numerator / denominator / ratio - 1) > tolerance) continue;
    return split >= 1 ? numerator / denominator : denominator / numerator;
  }
  return split;
}

/**
 * Puts each action on the first bar at or after its day, merging those that share a bar. Actions outside
 * the bars, or on the first one, can reach no holder and are left out.
 */
export function placeActions({ symbol, days, close, actions = [] }: Bars): BarAction[] {
  const placed: BarAction[] = [];
  let splitsSoFar = 1;
  for (const action of actions) {
    const bar = indexFrom(days, action.day);
    if (bar === 0 || bar === days.length) continue;
    const ratio = roundSplit(action.split);
    const earlier = placed.at(-1)?.bar === bar ? placed.pop() : undefined;
    const split = ratio * (earlier?.split ?? 1);
    const dividend = action.dividend + (earlier?.dividend ?? 0) / ratio;
    const where = (): string => `${symbol} on ${formatDay(action.day)}`;
    if (!(split > 0 && Number.isFinite(split))) {
      throw new InputError(`The split of ${where()} is ${action.split}. Give new shares for each old one.`);
    }
    if (!(dividend >= 0 && dividend * split < close[bar - 1])) {
      throw new InputError(
        `The dividend of ${where()} is ${action.dividend}, against a previous close of ${close[bar - 1]}. ` +
          "Give cash for each share, in the units of the prices.",
      );
    }
    splitsSoFar *= ratio;
    if (split !== 1 || dividend !== 0) placed.push({ day: days[bar], bar, split, dividend, splitsSoFar });
  }
  return placed;
}

/**
 * The factor by which each bar's prices become a total return index. It starts at 1 and steps by
 * split ÷ (1 − dividend ÷ previous close), the convention of Yahoo and Lean. Each factor depends on earlier
 * bars only, so prices adjusted as of a day are the same whatever follows it.
 */
export function adjustmentFactors(close: Float64Array, actions: readonly BarAction[]): Float64Array {
  const factors = new Float64Array(close.length);
  let factor = 1;
  let from = 0;
  for (const { bar, split, dividend } of actions) {
    factors.fill(factor, from, bar);
    factor *= split / (1 - (dividend * split) / close[bar - 1]);
    from = bar;
  }
  return factors.fill(factor, from);
}

/** How many shares one share at the first bar has become by `bar`. */
export function splitsUpTo(actions: readonly BarAction[], bar: number): number {
  const count = actionsUpTo(actions, bar);
  return count === 0 ? 1 : actions[count - 1].splitsSoFar;
}

/** How many of the actions have taken effect by `bar`. */
export function actionsUpTo(actions: readonly BarAction[], bar: number): number {
  return countItemsUpTo(actions, (action) => action.bar, bar);
}
