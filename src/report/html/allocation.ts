import { type HeldColumns, keepDays } from "../../analytics/holdings.js";
import { NO_SECTOR } from "../../analytics/risk-shares.js";
import { assignPlace } from "../../core/lists.js";
import { indexFrom } from "../../data/day.js";
import type { Market } from "../../data/market.js";
import { SnapshotReader } from "../../market/snapshots.js";
import type { BacktestResult } from "../../research/result.js";
import { formatPercent } from "../format.js";
import { captionTruncated, rounded, thinned, toDay } from "./compact.js";
import type { Plot, Section, Series } from "./page.js";

const MOST_DATES = 600;
const NAMED_SYMBOLS = 8;
const NAMED_SECTORS = 16;

/** The holdings on at most `MOST_DATES` of the dates that have any, after a first day in cash. */
function listHeld({ records, dates }: BacktestResult): { held: HeldColumns[]; total: number } {
  const all = Array.from(records.holdings(), ({ date }) => date);
  const held = keepDays(records.holdings(), new Set(thinned(all, MOST_DATES)));
  const start =
    all[0] === dates[0] ? [] : [{ date: dates[0], ids: new Int32Array(0), weights: new Float64Array(0) }];
  return { held: [...start, ...held], total: start.length + all.length };
}

/** The same holdings, each with the id of its sector on its date in place of its symbol's. */
function toSectors(held: readonly HeldColumns[], market: Market): [HeldColumns[], string[]] {
  const sectors = new Map<string, number>();
  const reader = SnapshotReader.of(market);
  const bySector = held.map(({ date, ids, weights }) => {
    const index = indexFrom(market.days, toDay(date));
    const own = new Int32Array(ids.length);
    for (let i = 0; i < ids.length; i++)
      own[i] = assignPlace(sectors, reader.sector(ids[i], index) ?? NO_SECTOR);
    return { date, ids: own, weights };
  });
  return [bySector, [...sectors.keys()]];
}

/** The net weight of each of `names` on each date, the `shown` largest first, then the rest as long and short. */
function stackWeights(held: readonly HeldColumns[], names: readonly string[], shown: number): Series[] {
  const sizes = new Float64Array(names.length);
  for (const { ids, weights } of held) {
    for (let i = 0; i < ids.length; i++) sizes[ids[i]] += Math.abs(weights[i]);
  }
  const largest = [...names.keys()]
    .filter((id) => sizes[id] > 0)
    .sort((a, b) => Number(names[a] === NO_SECTOR) - Number(names[b] === NO_SECTOR) || sizes[b] - sizes[a])
    .slice(0, shown);
  const layers = largest.map(() => new Float64Array(held.length));
  const [long, short] = [new Float64Array(held.length), new Float64Array(held.length)];
  const net = new Float64Array(names.length);
  held.forEach(({ ids, weights }, at) => {
    net.fill(0);
    for (let i = 0; i < ids.length; i++) net[ids[i]] += weights[i];
    largest.forEach((id, place) => {
      layers[place][at] = net[id];
      net[id] = 0;
    });
    for (let id = 0; id < net.length; id++) (net[id] > 0 ? long : short)[at] += net[id];
  });
  const series = largest.map(
    (id, place): Series => ({
      name: names[id],
      colour: names[id] === NO_SECTOR ? "grey" : place,
      values: rounded(layers[place], 4),
    }),
  );
  for (const [name, values] of [["others", long] as const, ["others, short", short] as const]) {
    if (values.some(Boolean)) series.push({ name, colour: "grey", values: rounded(values, 4) });
  }
  return series;
}

export function allocationSection(result: BacktestResult): Section {
  const { records, dates, cash, equity, metrics } = result;
  const { market } = records;
  const { held, total } = listHeld(result);
  const x = held.map(({ date }) => toDay(date));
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
    caption: captionTruncated(caption, held.length, total, "dates, evenly spaced"),
    x,
    xUnit: "day",
    unit: "percent",
    series: [...series, inCash],
  });
  const caption =
    "What was held at the close, on each day with a trade and at each month's end. Shorts and borrowed cash lie below zero." +
    (metrics.meanCash === null ? "" : ` On average ${formatPercent(metrics.meanCash)} was in cash.`);
  const blocks = [stack("By symbol", caption, stackWeights(held, market.symbols, NAMED_SYMBOLS))];
  const sectors = stackWeights(...toSectors(held, market), NAMED_SECTORS);
  if (sectors.some(({ name }) => name !== NO_SECTOR)) {
    blocks.push({
      ...stack("By sector", "Net holdings, by the sector known on each date.", sectors),
      folded: true,
    });
  }
  return { title: "Allocation", blocks };
}
