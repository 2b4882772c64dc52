import type { Plot, Series } from "../html/page.js";
import { COOL, css, paint, tint, WARM } from "./theme.js";
import { uPlot } from "./uplot.js";

/** One path on the canvas. Later ones are drawn over earlier ones. */
interface Layer {
  readonly values: Series["values"];
  readonly options: uPlot.Series;
}

export const PROBABILITY_SCALE = "probability";

const steps = uPlot.paths.stepped?.({ align: 1 });
const filled = (colour: string): uPlot.Series => ({ width: 0, fill: paint(colour), points: { show: false } });
const seeThrough = (colour: string, percent: number): string =>
  `color-mix(in srgb, ${colour} ${percent}%, transparent)`;

/** From blue for the first state, through a neutral shade, to orange for the last. */
function stateColour(state: number, count: number): string {
  const heat = count > 1 ? (2 * state) / (count - 1) - 1 : 0;
  return tint(heat < 0 ? COOL : heat > 0 ? WARM : css("grey"), 20 + 42 * Math.abs(heat) ** 1.5);
}

/** The colour of a series, on the canvas and in the legend. */
export function seriesColour({ style, series }: Plot, source: number): string {
  const colour = css(series[source].colour);
  if (style === "regimes") return source === 0 ? "var(--ink)" : stateColour(source - 1, series.length - 1);
  if (style === "stack" && series[source].colour === "grey") return tint(colour, 35);
  if (style !== "fan") return colour;
  const middle = (series.length - 1) / 2;
  return source === middle ? colour : tint(colour, 55 - (35 * Math.abs(source - middle)) / middle);
}

function line(plot: Plot, source: number): Layer {
  const { values, faint, dots } = plot.series[source];
  const stroke = paint(seriesColour(plot, source));
  if (dots)
    return { values, options: { stroke, paths: () => null, points: { show: true, size: 6, fill: stroke } } };
  const options = { stroke, width: faint ? 1 : 1.75, ...(plot.steps && { paths: steps }) };
  return {
    values,
    options: { ...options, points: { show: plot.x.length <= 30 && plot.style !== "fan" && !plot.steps } },
  };
}

/** Each series from `first` on, as the running total of its side of zero, outermost first. */
function piled(plot: Plot, first: number, options: uPlot.Series): Layer[] {
  return [Math.max, Math.min].flatMap((side) => {
    const layers: Layer[] = [];
    for (let source = first; source < plot.series.length; source++) {
      const own = plot.x.map((_, i) => side(plot.series[source].values[i] ?? 0, 0));
      if (!own.some(Boolean)) continue;
      const values = own.map((value, i) => value + (layers[0]?.values[i] ?? 0));
      layers.unshift({
        values,
        options: { ...filled(seriesColour(plot, source)), paths: steps, ...options },
      });
    }
    return layers;
  });
}

/** From the highest quantile down, each filled to the floor in the colour of the band beneath it. */
function fan(plot: Plot): Layer[] {
  const middle = (plot.series.length - 1) >> 1;
  const bands = plot.series.map(({ values }, source): Layer => {
    const colour = source === 0 ? "var(--card)" : seriesColour(plot, source > middle ? source : source - 1);
    return { values, options: { ...filled(colour), fillTo: (chart) => chart.scales.y.min ?? 0 } };
  });
  return [...bands.reverse(), line(plot, middle)];
}

export function buildLayers(plot: Plot): Layer[] {
  const lines = (): Layer[] => plot.series.map((_, source) => line(plot, source));
  switch (plot.style) {
    case "lines":
      return lines().reverse();
    case "area": {
      const [first, ...rest] = lines();
      const fill = paint(seeThrough(seriesColour(plot, 0), 18));
      return [...rest.reverse(), { ...first, options: { ...first.options, fill } }];
    }
    case "stack":
      return piled(plot, 0, {});
    case "regimes":
      return [...piled(plot, 1, { scale: PROBABILITY_SCALE }), line(plot, 0)];
    case "fan":
      return fan(plot);
    case "histogram": {
      const paths = uPlot.paths.bars?.({ align: 1, size: [1, Infinity], gap: 1 });
      return [{ values: plot.series[0].values, options: { ...filled(seriesColour(plot, 0)), paths } }];
    }
  }
}
