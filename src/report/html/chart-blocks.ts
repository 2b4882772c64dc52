import type { Chart, ChartLine, HeatMapChart, LinesChart, RegimesChart } from "../../core/chart.js";
import { sum } from "../../math/statistics.js";
import type { AlphaCharts } from "../../research/result.js";
import type { DateRange } from "../../research/search/results.js";
import { chartFault } from "./chart-fault.js";
import { captionTruncated, significant, thinned, toDay } from "./compact.js";
import type { Block, HeatMap, Plot } from "./page.js";

/** About 0.7 MB of JSON, for all of a page's charts over time. */
const MOST_POINTS = 100_000;
const FEWEST_DATES = 200;
const MOST_LINES = 16;
const MOST_BARS = 50;
const MOST_CELLS_ACROSS = 40;

type DatedChart = LinesChart | RegimesChart;

function chartLines(chart: DatedChart): readonly ChartLine[] {
  return chart.kind === "lines" ? chart.lines : [chart.price, ...chart.states];
}

function pointsIn(chart: Chart): number {
  if (chart.kind !== "lines" && chart.kind !== "regimes") return 0;
  return chart.dates.length * (1 + Math.min(chartLines(chart).length, MOST_LINES));
}

/** Keeps `share` of the dates. */
function datedPlot(chart: DatedChart, share: number): Plot {
  const given = chartLines(chart);
  const { kind: style, title, unit = "number", dates } = chart;
  const lines = given.slice(0, MOST_LINES);
  const kept = thinned([...dates.keys()], Math.max(share * dates.length, FEWEST_DATES));
  const caption = captionTruncated(chart.caption, lines.length, given.length, "lines, the first");
  return {
    kind: "plot",
    style,
    title,
    caption: captionTruncated(caption, kept.length, dates.length, "dates, evenly spaced"),
    half: style === "lines" && lines.length <= 4,
    x: kept.map((i) => toDay(dates[i])),
    xUnit: "day",
    unit,
    series: lines.map(({ name, values }, colour) => ({
      name,
      colour,
      values: significant(kept.map((i) => values[i])),
    })),
  };
}

function heatMap({ title, caption, unit = "number", rows, columns, values, centre }: HeatMapChart): HeatMap {
  const first = <Item>(items: readonly Item[]): Item[] => [...items.slice(0, MOST_CELLS_ACROSS)];
  const shown = { rows: first(rows), columns: first(columns), values: first(values).map(first) };
  const cutRows = captionTruncated(caption, shown.rows.length, rows.length, "rows, the first");
  return {
    kind: "heat-map",
    title,
    caption: captionTruncated(cutRows, shown.columns.length, columns.length, "columns, the first"),
    half: columns.length <= 6,
    unit,
    centre,
    ...shown,
  };
}

function toBlock(chart: Chart, share: number): Block {
  const { title, caption, unit = "number" } = chart;
  const card = { title, caption, unit, half: true };
  switch (chart.kind) {
    case "lines":
    case "regimes":
      return datedPlot(chart, share);
    case "fan": {
      const x = [...chart.quantiles[0].values.keys()];
      const series = chart.quantiles.map(({ name, values }) => ({
        name,
        colour: 0,
        values: significant(values),
      }));
      return { ...card, kind: "plot", style: "fan", x, xUnit: "bar", series };
    }
    case "histogram": {
      const series = [{ name: "count", colour: 0, values: [...chart.counts, null] }];
      return {
        ...card,
        kind: "plot",
        style: "histogram",
        x: [...chart.edges],
        xUnit: unit,
        unit: "number",
        series,
      };
    }
    case "bars": {
      const labels = chart.labels.slice(0, MOST_BARS);
      const cut = captionTruncated(caption, labels.length, chart.labels.length, "bars, the first");
      return { ...card, kind: "bars", caption: cut, labels, values: [...chart.values].slice(0, MOST_BARS) };
    }
    case "heat-map":
      return heatMap(chart);
  }
}

/** Each alpha's charts, with its name in their titles. */
export function nameCharts(all: readonly AlphaCharts[]): Chart[] {
  return all.flatMap(({ alpha, charts }) =>
    charts.map((chart) => ({ ...chart, title: `${alpha}: ${chart.title}` })),
  );
}

/** A chart over time without its dates outside the range. Any other chart, or a faulty one, stays as it is. */
export function chartWithin(chart: Chart, { from, to }: DateRange): Chart {
  if ((chart.kind !== "lines" && chart.kind !== "regimes") || chartFault(chart)) return chart;
  const kept = [...chart.dates.keys()].filter((i) => chart.dates[i] >= from && chart.dates[i] <= to);
  const cut = ({ name, values }: ChartLine): ChartLine => ({ name, values: kept.map((i) => values[i]) });
  const dates = kept.map((i) => chart.dates[i]);
  return chart.kind === "lines"
    ? { ...chart, dates, lines: chart.lines.map(cut) }
    : { ...chart, dates, price: cut(chart.price), states: chart.states.map(cut) };
}

/**
 * Charts cut down to `room`, their share of what a page can carry. A faulty one says why in its place, and costs no
 * run its results.
 */
export function chartBlocks(charts: readonly Chart[], room = 1): Block[] {
  const faults = charts.map(chartFault);
  const share = Math.min(1, (room * MOST_POINTS) / sum(charts.filter((_, i) => !faults[i]).map(pointsIn)));
  return charts.map((chart, i) =>
    faults[i]
      ? { kind: "notes", title: chart.title, notes: [`This chart cannot be drawn: ${faults[i]}.`] }
      : toBlock(chart, share),
  );
}
