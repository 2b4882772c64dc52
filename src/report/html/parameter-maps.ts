import { quantile } from "../../math/statistics.js";
import type { Sweep, SweepRun } from "../../research/search/results.js";
import { metricColumn } from "../metric-columns.js";
import { sayingCut } from "./compact.js";
import type { Block } from "./page.js";

const MOST_CELLS_ACROSS = 20;
const MOST_PAIRS = 15;

/** One parameter's values in order, with neighbours sharing a place where there are too many. */
interface Axis {
  readonly name: string;
  readonly labels: readonly string[];
  readonly placeOf: (run: SweepRun) => number;
}

function buildAxis(name: string, runs: readonly SweepRun[]): Axis {
  const values = [...new Set(runs.map(({ parameters }) => parameters[name]))].sort((a, b) =>
    a < b ? -1 : Number(a > b),
  );
  const size = Math.ceil(values.length / MOST_CELLS_ACROSS);
  const places = new Map(values.map((value, i) => [value, Math.floor(i / size)]));
  const labels = Array.from({ length: Math.ceil(values.length / size) }, (_, place) => {
    const group = values.slice(place * size, (place + 1) * size);
    return group.length > 1 ? `${group[0]} to ${group.at(-1)}` : String(group[0]);
  });
  return { name, labels, placeOf: ({ parameters }) => places.get(parameters[name]) ?? 0 };
}

/** The metric's median over the runs in each of `count` cells. */
function medians(
  { runs, metric }: Sweep,
  count: number,
  cellOf: (run: SweepRun) => number,
): (number | null)[] {
  const cells = Array.from({ length: count }, (): number[] => []);
  for (const run of runs) {
    const value = run.metrics[metric];
    if (typeof value === "number") cells[cellOf(run)].push(value);
  }
  return cells.map((values) => (values.length > 0 ? quantile(Float64Array.from(values).sort(), 0.5) : null));
}

/** A heat map for each pair of varied parameters, or bars where there is only one. */
export function parameterMaps(sweep: Sweep): Block[] {
  const { title, unit } = metricColumn(sweep.metric);
  const axes = sweep.varied.map((name) => buildAxis(name, sweep.runs));
  const caption =
    "Where several runs share a place, it shows their median. " +
    "Trust a broad plateau more than a lone peak.";
  if (axes.length === 1) {
    const [{ name, labels, placeOf }] = axes;
    const values = medians(sweep, labels.length, placeOf);
    return [{ kind: "bars", title: `${title} by ${name}`, caption, unit, labels, values }];
  }
  const pairs = axes.flatMap((down, i) => axes.slice(i + 1).map((across) => [down, across]));
  const tabs = pairs.slice(0, MOST_PAIRS).map(([down, across]): Block => {
    const width = across.labels.length;
    const cells = medians(
      sweep,
      down.labels.length * width,
      (run) => down.placeOf(run) * width + across.placeOf(run),
    );
    return {
      kind: "heat-map",
      title: `${down.name} × ${across.name}`,
      corner: `${down.name} ↓  ${across.name} →`,
      unit,
      rows: down.labels,
      columns: across.labels,
      values: down.labels.map((_, row) => cells.slice(row * width, (row + 1) * width)),
    };
  });
  const heading = {
    title: `${title} by parameter`,
    caption: sayingCut(caption, tabs.length, pairs.length, "pairs"),
  };
  return tabs.length > 1 ? [{ kind: "tabs", ...heading, tabs }] : tabs.map((map) => ({ ...map, ...heading }));
}
