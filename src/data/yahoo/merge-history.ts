import { InputError } from "../../core/errors.js";
import { formatDay } from "../day.js";
import type { CorporateAction } from "../market.js";
import type { Growth } from "./outcome.js";
import { actionsOnBars } from "./price-file.js";
import { byDay, type PriceHistory } from "./traded-history.js";

/** Well above the rounding of prices that Yahoo has adjusted for a split since they were stored. */
const REVISION = 0.005;
/** A missed split changes every close before it, where a correction changes one or two. */
const REWRITTEN_RUN = 5;

/**
 * Lays a fresh history over a stored one, keeping the bars that Yahoo no longer has. Both are in traded
 * prices, which no later split or dividend changes, so wholesale disagreement is refused.
 */
export function mergeHistory(
  stored: PriceHistory,
  fresh: PriceHistory & { readonly original?: PriceHistory },
  path: string,
): PriceHistory & { revisedBars: number } {
  const first = fresh.bars[0].day;
  const last = fresh.bars[fresh.bars.length - 1].day;
  const bars = new Map(stored.bars.map((bar) => [bar.day, bar]));
  const unrepaired = new Map(fresh.original?.bars.map(({ day, close }) => [day, close]));
  const revised = fresh.bars.flatMap(({ day, close }) => {
    const before = bars.get(day)?.close;
    if (before === undefined) return [];
    return [close, unrepaired.get(day) ?? close].every(
      (now) => Math.abs(now - before) > REVISION * Math.abs(before),
    );
  });
  const revisedBars = revised.filter(Boolean).length;
  const remedy = `The symbol may now be another company's. To take Yahoo's version, move ${path} away.`;
  if (stored.bars.length > 0 && revised.length === 0) {
    throw new InputError(
      `Yahoo's prices, ${formatDay(first)} to ${formatDay(last)}, share no day with the stored ones. ${remedy}`,
    );
  }
  if (
    revisedBars > 1 &&
    (revised.slice(0, REWRITTEN_RUN).every(Boolean) || revisedBars > revised.length / 2)
  ) {
    throw new InputError(
      `Yahoo has changed ${revisedBars} of ${revised.length} stored closes, and no split that it lists explains it. ${remedy}`,
    );
  }
  // A stored first bar may carry an action from a day that Yahoo no longer serves.
  const since = bars.has(first) ? first + 1 : first;
  for (const bar of fresh.bars) bars.set(bar.day, bar);
  const actions = [
    ...stored.actions.filter(({ day }) => day < since || day > last),
    ...fresh.actions.filter(({ day }) => day >= since && day <= last),
  ];
  return { bars: [...bars.values()].sort(byDay), actions: actions.sort(byDay), revisedBars };
}

export function measureGrowth(before: PriceHistory, after: PriceHistory): Growth {
  const countNew = (isKind: (action: CorporateAction) => boolean): number => {
    const known = new Set(before.actions.filter(isKind).map(({ day }) => day));
    return actionsOnBars(after).filter((action) => isKind(action) && !known.has(action.day)).length;
  };
  return {
    from: formatDay(after.bars[0].day),
    to: formatDay(after.bars[after.bars.length - 1].day),
    bars: after.bars.length,
    newBars: after.bars.length - before.bars.length,
    newSplits: countNew(({ split }) => split !== 1),
    newDividends: countNew(({ dividend }) => dividend !== 0),
  };
}
