import type { Chart, ChartLine, HeatMapChart, LinesChart, RegimesChart } from "../../engine/chart.js";
import { chartFault } from "./chart-fault.js";
import { dayOf, sayingCut, significant, thinned } from "./compact.js";
import type { Block, HeatMap, Plot } from "./page.js";

/** About 1 MB of JSON, for a page's charts over time to share. */
const MOST_POINTS = 150_000;
const MOST_LINES = 16;
const MOST_BARS = 50;
const MOST_CELLS_ACROSS = 40;

function datedPlot(chart: LinesChart | RegimesChart, given: readonly ChartLine[], points: number): Plot {
  const { kind: style, title, unit = "number", dates } = chart;
  const lines = given.slice(0, MOST_LINES);
  const kept = thinned([...dates.keys()], points / (lines.length + 1));
  const caption = sayingCut(chart.caption, lines.length, given.length, "lines, the first");
  return {
    kind: "plot",
    style,
    title,
    caption: sayingCut(caption, kept.length, dates.length, "dates, evenly spaced"),
    half: style === "lines" && lines.length <= 4,
    x: kept.map((i) => dayOf(dates[i])),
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
  const cutRows = sayingCut(caption, shown.rows.length, rows.length, "rows, the first");
  return {
    kind: "heat-map",
    title,
    caption: sayingCut(cutRows, shown.columns.length, columns.length, "columns, the first"),
    half: columns.length <= 6,
    unit,
    centre,
    ...shown,
  };
}

function blockOf(chart: Chart, points: number): Block {
  const { title, caption, unit = "number" } = chart;
  const card = { title, caption, unit, half: true };
  switch (chart.kind) {
    case "lines":
      return datedPlot(chart, chart.lines, points);
    case "regimes":
      return datedPlot(chart, [chart.price, ...chart.states], points);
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
      const cut = sayingCut(caption, labels.length, chart.labels.length, "bars, the first");
      return { ...card, kind: "bars", caption: cut, labels, values: [...chart.values].slice(0, MOST_BARS) };
    }
    case "heat-map":
      return heatMap(chart);
  }
}

/** Charts cut down to what a page can carry. A faulty one says why in its place, and costs no run its results. */
export function chartBlocks(charts: readonly Chart[]): Block[] {
  const points = MOST_POINTS / charts.filter((chart) => "dates" in chart).length;
  return charts.map((chart) => {
    const fault = chartFault(chart);
    if (fault === undefined) return blockOf(chart, points);
    return { kind: "notes", title: chart.title, notes: [`This chart cannot be drawn: ${fault}.`] };
  });
}
