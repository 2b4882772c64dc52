import { type HeldColumns, keepDays } from "../../analytics/holdings.js";
import { indexFrom } from "../../data/day.js";
import { History } from "../../market/history.js";
import type { BacktestResult } from "../../research/result.js";
import { formatPercent } from "../format.js";
import { rounded, sayingCut, thinned, toDay } from "./compact.js";
import type { Plot, Section, Series } from "./page.js";

const MOST_DATES = 600;
const NAMED_SYMBOLS = 8;
const NAMED_SECTORS = 16;
const NO_SECTOR = "no sector";

/** The holdings on at most `MOST_DATES` of the dates that have any, after a first day in cash. */
function listHeld({ records, dates }: BacktestResult): { held: HeldColumns[]; total: number } {
  const all = Array.from(records.holdings(), ({ date }) => date);
  const held = keepDays(records.holdings(), new Set(thinned(all, MOST_DATES)));
  const start =
    all[0] === dates[0] ? [] : [{ date: dates[0], ids: new Int32Array(0), weights: new Float64Array(0) }];
  return { held: [...start, ...held], total: start.length + all.length };
}

/** The net weight of each group on each date, the `named` largest first, then the rest as long and short. */
function stackWeights(
  held: readonly HeldColumns[],
  groupOf: (symbolId: number, at: number) => string,
  named: number,
): Series[] {
  const groups = new Map<string, { values: Float64Array; size: number }>();
  held.forEach(({ ids, weights }, at) => {
    for (let i = 0; i < ids.length; i++) {
      if (weights[i] === 0) continue;
      const name = groupOf(ids[i], at);
      const group = groups.get(name) ?? { values: new Float64Array(held.length), size: 0 };
      if (group.size === 0) groups.set(name, group);
      group.values[at] += weights[i];
      group.size += Math.abs(weights[i]);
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
    const values = held.map((_, at) => rest.reduce((sum, [, group]) => sum + side(group.values[at], 0), 0));
    if (values.some(Boolean)) layers.push({ name, colour: "grey", values: rounded(values, 4) });
  }
  return layers;
}

export function allocationSection(result: BacktestResult): Section {
  const { records, dates, cash, equity, metrics } = result;
  const { market } = records;
  const { held, total } = listHeld(result);
  const x = held.map(({ date }) => toDay(date));
  const histories = x.map((day) => new History(market, indexFrom(market.days, day)));
  const places = held.map(({ date }) => dates.indexOf(date));
  const inCash: Series = {
    name: "cash",
    colour: "pale",
    values: rounded(
      places.map((day) => cash[day] / equity[day]),
      4,
    ),
  };
  const stack = (title: string, caption: string, series: Series[]): Plot => ({
    kind: "plot",
    style: "stack",
    title,
    caption: sayingCut(caption, held.length, total, "dates, evenly spaced"),
    x,
    xUnit: "day",
    unit: "percent",
    series: [...series, inCash],
  });
  const caption =
    "What was held at the close, on each day with a trade and at each month's end. Shorts and borrowed cash lie below zero." +
    (metrics.meanCash === null ? "" : ` On average ${formatPercent(metrics.meanCash)} was in cash.`);
  const blocks = [
    stack(
      "By symbol",
      caption,
      stackWeights(held, (id) => market.symbols[id], NAMED_SYMBOLS),
    ),
  ];
  const sectors = stackWeights(
    held,
    (id, at) => histories[at].sector(market.symbols[id]) ?? NO_SECTOR,
    NAMED_SECTORS,
  );
  if (sectors.some(({ name }) => name !== NO_SECTOR)) {
    blocks.push({
      ...stack("By sector", "Net holdings, by the sector known on each date.", sectors),
      folded: true,
    });
  }
  return { title: "Allocation", blocks };
}
