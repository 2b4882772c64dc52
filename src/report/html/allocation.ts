import { indexFrom } from "../../data/day.js";
import type { Market } from "../../data/market.js";
import type { DatedTargets } from "../../engine/journal/target-log.js";
import { History } from "../../market/history.js";
import type { BacktestResult } from "../../research/result.js";
import { rounded, sayingCut, thinned, toDay } from "./compact.js";
import type { Plot, Section, Series } from "./page.js";

const MOST_DATES = 600;
const NAMED_SYMBOLS = 8;
const NAMED_SECTORS = 16;
const NO_SECTOR = "no sector";

/** A risk model names only what it changes, so its targets are laid over those that stood before. */
function standingTargets(targets: readonly DatedTargets[]): DatedTargets[] {
  const shown = new Set(thinned(targets, MOST_DATES));
  const standing: DatedTargets[] = [];
  let since: DatedTargets[] = [];
  for (const entry of targets) {
    if (entry.isRebalance) since = [];
    since.push(entry);
    if (!shown.has(entry)) continue;
    const weights = since.length === 1 ? entry.weights : new Map(since.flatMap((each) => [...each.weights]));
    since = [{ ...entry, weights }];
    standing.push(since[0]);
  }
  return standing;
}

/** The net weight of each group on each date, the `named` largest first, then the rest as long and short. */
function stackWeights(
  standing: readonly DatedTargets[],
  groupOf: (symbol: string, at: number) => string,
  named: number,
): Series[] {
  const groups = new Map<string, { values: Float64Array; size: number }>();
  standing.forEach(({ weights }, at) => {
    for (const [symbol, weight] of weights) {
      if (weight === 0) continue;
      const name = groupOf(symbol, at);
      const group = groups.get(name) ?? { values: new Float64Array(standing.length), size: 0 };
      group.values[at] += weight;
      group.size += Math.abs(weight);
      groups.set(name, group);
    }
  });
  const ranked = [...groups].sort(
    ([a, first], [b, second]) =>
      Number(a === NO_SECTOR) - Number(b === NO_SECTOR) || second.size - first.size,
  );
  const layers = ranked.slice(0, named).map(
    ([name, { values }], place): Series => ({
      name,
      colour: name === NO_SECTOR ? "grey" : place,
      values: rounded(values, 4),
    }),
  );
  const rest = ranked.slice(named);
  for (const [name, side] of [["others", Math.max] as const, ["others, short", Math.min] as const]) {
    const values = standing.map((_, at) =>
      rest.reduce((sum, [, group]) => sum + side(group.values[at], 0), 0),
    );
    if (values.some(Boolean)) layers.push({ name, colour: "grey", values: rounded(values, 4) });
  }
  return layers;
}

export function allocationSection({ targets, dates }: BacktestResult, market: Market): Section {
  const standing = standingTargets(targets);
  const shown = standing.length;
  const end = dates[dates.length - 1];
  if (shown > 0 && standing[shown - 1].date < end) standing.push({ ...standing[shown - 1], date: end });
  const x = standing.map(({ date }) => toDay(date));
  const histories = x.map((day) => new History(market, indexFrom(market.days, day)));
  const stack = (title: string, caption: string, series: Series[]): Plot => ({
    kind: "plot",
    style: "stack",
    title,
    caption: sayingCut(caption, shown, targets.length, "dates, evenly spaced"),
    x,
    xUnit: "day",
    unit: "percent",
    series,
  });
  const symbols = stackWeights(standing, (symbol) => symbol, NAMED_SYMBOLS);
  const sectors = stackWeights(
    standing,
    (symbol, at) => histories[at].sector(symbol) ?? NO_SECTOR,
    NAMED_SECTORS,
  );
  const blocks: Plot[] = [];
  if (symbols.length > 0) {
    const caption =
      "Target weights after the risk models, with shorts below zero. Holdings drift between targets.";
    blocks.push(stack("By symbol", caption, symbols));
  }
  if (sectors.some(({ name }) => name !== NO_SECTOR)) {
    blocks.push(stack("By sector", "Net target weights, by the sector known on each date.", sectors));
  }
  return { title: "Allocation", blocks };
}
