import { medianOrNull } from "../../math/median.js";
import type { FailedRun, Sweep, SweepRun } from "../../research/search/results.js";
import { metricColumn } from "../metric-columns.js";
import { captionTruncated } from "./compact.js";
import { metricMap } from "./metric-scale.js";
import type { Block, Link, Mark } from "./page.js";

const MOST_CELLS_ACROSS = 20;
const MOST_PAIRS = 15;

export type Tried = SweepRun | FailedRun;

/** One parameter's values in order, with neighbours sharing a place where there are too many. */
interface Axis {
  readonly name: string;
  readonly labels: readonly string[];
  readonly placeOf: (run: Tried) => number;
}

function buildAxis(name: string, runs: readonly Tried[]): Axis {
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

/** For each of `count` cells: the metric's median over its runs, and a mark that opens the best of them. */
function fillCells(
  { runs, failures, metric, inert, varied }: Sweep,
  count: number,
  cellOf: (run: Tried) => number,
  linkTo: (run: Tried) => Link,
): { values: (number | null)[]; marks: (Mark | null)[] } {
  const cells = Array.from({ length: count }, (): Tried[] => []);
  for (const run of [...runs, ...failures]) cells[cellOf(run)].push(run);
  const best = inert.length < varied.length ? runs[0] : undefined;
  return {
    values: cells.map((cell) =>
      medianOrNull(cell.map((run) => ("metrics" in run ? run.metrics[metric] : null))),
    ),
    marks: cells.map(([first]) =>
      first
        ? { link: linkTo(first), flag: "error" in first ? "failed" : first === best ? "best" : undefined }
        : null,
    ),
  };
}

/** A heat map for each pair of varied parameters, or bars where there is only one. */
export function parameterMaps(sweep: Sweep, linkTo: (run: Tried) => Link): Block[] {
  const { title, unit } = metricColumn(sweep.metric);
  const axes = sweep.varied.map((name) => buildAxis(name, [...sweep.runs, ...sweep.failures]));
  const caption =
    "Where several runs share a place, it shows their median and opens their best. " +
    "Trust a broad plateau more than a lone peak.";
  if (axes.length === 1) {
    const [{ name, labels, placeOf }] = axes;
    const cells = fillCells(sweep, labels.length, placeOf, linkTo);
    return [{ kind: "bars", title: `${title} by ${name}`, caption, unit, labels, ...cells }];
  }
  const pairs = axes.flatMap((down, i) => axes.slice(i + 1).map((across) => [down, across]));
  const tabs = pairs.slice(0, MOST_PAIRS).map(([down, across]): Block => {
    const width = across.labels.length;
    const cellOf = (run: Tried): number => down.placeOf(run) * width + across.placeOf(run);
    const { values, marks } = fillCells(sweep, down.labels.length * width, cellOf, linkTo);
    const inRows = <Item>(cells: readonly Item[]): Item[][] =>
      down.labels.map((_, row) => cells.slice(row * width, (row + 1) * width));
    return {
      ...metricMap(sweep.metric, inRows(values)),
      title: `${down.name} × ${across.name}`,
      corner: [down.name, across.name],
      rows: down.labels,
      columns: across.labels,
      marks: inRows(marks),
    };
  });
  const heading = {
    title: `${title} by parameter`,
    caption: captionTruncated(caption, tabs.length, pairs.length, "pairs"),
  };
  return tabs.length > 1 ? [{ kind: "tabs", ...heading, tabs }] : tabs.map((map) => ({ ...map, ...heading }));
}
