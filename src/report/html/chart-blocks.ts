import type { Chart, ChartLine, HeatMapChart, LinesChart, RegimesChart } from "../../engine/chart.js";
import { InputError } from "../../math/errors.js";
import { dayOf, sayingCut, significant, thinned } from "./compact.js";
import type { Block, Colour, HeatMap, Plot, Series } from "./page.js";

const MOST_POINTS = 40_000;
const MOST_LINES = 30;
const MOST_BARS = 50;
const MOST_ROWS = 120;
const MOST_COLUMNS = 40;

/** Places in the palette, from cool to hot. */
const STATE_COLOURS = [0, 2, 6, 1, 4];

function seriesOf({ name, values }: ChartLine, colour: Colour): Series {
  return { name, colour, values: significant(values) };
}

function datedPlot(chart: LinesChart | RegimesChart, given: readonly ChartLine[], colours: Colour[]): Plot {
  const { kind: style, title, unit = "number", dates } = chart;
  const lines = given.slice(0, MOST_LINES);
  const kept = thinned([...dates.keys()], MOST_POINTS / lines.length);
  const caption = sayingCut(chart.caption, lines.length, given.length, "lines, the first");
  return {
    kind: "plot",
    style,
    title,
    caption: sayingCut(caption, kept.length, dates.length, "dates, evenly spaced"),
    x: kept.map((i) => dayOf(dates[i])),
    xUnit: "day",
    unit,
    series: lines.map(({ name, values }, line) =>
      seriesOf({ name, values: kept.map((i) => values[i]) }, colours[line]),
    ),
  };
}

function stateColours(count: number): readonly Colour[] {
  return count <= STATE_COLOURS.length ? thinned(STATE_COLOURS, count) : [...Array(count).keys()];
}

function heatMap({ title, caption, unit = "number", rows, columns, values, centre }: HeatMapChart): HeatMap {
  const shown = { rows: rows.slice(0, MOST_ROWS), columns: columns.slice(0, MOST_COLUMNS) };
  const cutRows = sayingCut(caption, shown.rows.length, rows.length, "rows, the first");
  return {
    kind: "heat-map",
    title,
    caption: sayingCut(cutRows, shown.columns.length, columns.length, "columns, the first"),
    half: columns.length <= 6,
    unit,
    centre,
    ...shown,
    values: values.slice(0, MOST_ROWS).map((row) => row.slice(0, MOST_COLUMNS)),
  };
}

/** A model's chart as a block of the page, cut down to a size that the page can carry. */
export function chartBlock(chart: Chart): Block {
  const { title, caption, unit = "number" } = chart;
  const card = { title, caption, unit, half: true };
  switch (chart.kind) {
    case "lines":
      return datedPlot(chart, chart.lines, [...chart.lines.keys()]);
    case "regimes":
      return datedPlot(chart, [chart.price, ...chart.states], ["grey", ...stateColours(chart.states.length)]);
    case "fan": {
      const x = [...(chart.quantiles[0]?.values.keys() ?? [])];
      const series = chart.quantiles.map((line) => seriesOf(line, 0));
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
        unit: "whole",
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
    default:
      throw new InputError(
        `The chart "${title}" is of kind ${JSON.stringify((chart as Chart).kind)}. ` +
          "The kinds are lines, regimes, fan, bars, histogram and heat-map.",
      );
  }
}
