import { DAY_MILLISECONDS, formatDay } from "../../data/day.js";
import { countUpTo } from "../../math/statistics.js";
import type { Plot } from "../html/page.js";
import { button, choice, element } from "./dom.js";
import { layersOf, PROBABILITY_SCALE } from "./layers.js";
import { createLegend } from "./legend.js";
import { onRepaint, paint } from "./theme.js";
import { formatTick, known } from "./units.js";
import { uPlot } from "./uplot.js";

type Period = readonly [from: number, to: number];

const LOG = 3;
const YEAR_DAYS = 365.25;
const TIME_STEPS = [1, 2, 7, 14, 30, 60, 90, 180, 365, 730, 1825, 3650, 9125].map(
  (days) => days * DAY_MILLISECONDS,
);

/** The days that all plots over time show; each shows all of its own while this is undefined. */
let zoomed: Period | undefined;
const zoomListeners: (() => void)[] = [];

function zoom(period?: Period): void {
  zoomed = period;
  for (const listener of zoomListeners) listener();
}

function formatTime(time: number, step: number): string {
  const days = step / DAY_MILLISECONDS;
  return formatDay(time / DAY_MILLISECONDS).slice(0, days >= 365 ? 4 : days >= 30 ? 7 : 10);
}

function axesOf({ xUnit, unit }: Plot): uPlot.Axis[] {
  const axis = {
    stroke: paint("var(--muted)"),
    font: "12px system-ui, sans-serif",
    grid: { stroke: paint("var(--line)"), width: 1 },
    ticks: { show: false },
  };
  const ticksIn =
    (own: string): uPlot.Axis.Values =>
    (_, ticks) =>
      ticks.map((tick) => formatTick(tick, own));
  const time: uPlot.Axis = {
    incrs: TIME_STEPS,
    space: 76,
    values: (_chart, ticks, _axis, _space, step) => ticks.map((tick) => formatTime(tick, step)),
  };
  return [
    { ...axis, size: 28, ...(xUnit === "day" ? time : { values: ticksIn(xUnit) }) },
    { ...axis, size: 56, values: ticksIn(unit) },
  ];
}

/** Evenly spaced on a log scale, and rounded to as few digits as keep them apart. */
function logTicks(low: number, high: number): number[] {
  const ratio = (high / low) ** (1 / 6);
  const digits = Math.max(1, Math.ceil(1 - Math.log10(ratio - 1) - Math.log10(3)));
  const ticks = Array.from({ length: 7 }, (_, i) =>
    Number((low * ratio ** i).toPrecision(Math.min(digits, 15))),
  );
  return [...new Set(ticks)].filter((tick) => tick >= low && tick <= high);
}

function yRange({ style }: Plot, isLog: boolean): uPlot.Range.Function {
  return (_, low, high) => {
    if (low === null) return [1, 2];
    if (isLog) return [low / 1.03, high * 1.03];
    if (style === "stack") return [Math.min(low, 0), Math.max(high, 1)];
    if (style === "histogram") return [0, 1.05 * high || 1];
    if (style === "area") return [1.05 * low || -0.01, 0];
    const margin = 0.05 * (high - low || Math.abs(high) || 1);
    return [low >= 0 ? Math.max(low - margin, 0) : low - margin, high + margin];
  };
}

function controlsOf({ x, series }: Plot, onScale: (isLog: boolean) => void): HTMLElement {
  const last = x[x.length - 1];
  const spans = [1, 3, 5].filter((years) => last - years * YEAR_DAYS > x[0]);
  const periods = spans.map((years) => button(`${years}y`, () => zoom([last - years * YEAR_DAYS, last])));
  const isPositive = series.every(({ values }) => known(values).every((value) => value > 0));
  return element(
    "div",
    "controls",
    element(
      "div",
      "choice",
      ...periods,
      button("All", () => zoom()),
    ),
    isPositive && choice(["Linear", "Log"], (index) => onScale(index === 1)),
  );
}

export function drawPlot(plot: Plot): HTMLElement {
  const { x, series, main, style } = plot;
  if (x.length === 0 || series.length === 0) return element("p", "caption", "There is nothing to draw.");
  const isTime = plot.xUnit === "day";
  const xScale = isTime ? DAY_MILLISECONDS : 1;
  const layers = layersOf(plot);
  const data = [
    x.map((value) => value * xScale),
    ...layers.map(({ values }) => x.map((_, i) => values[i] ?? null)),
  ];
  const host = element("div", main ? "plot main" : "plot");
  let chart: uPlot | undefined;
  const legend = createLegend(plot, (source, show) => {
    for (const [index, layer] of layers.entries()) {
      if (layer.source !== source) continue;
      layer.options.show = show;
      chart?.setSeries(index + 1, { show });
    }
  });
  const period = (): Period => (isTime && zoomed) || [x[0], Math.max(x[x.length - 1], x[0] + Number(isTime))];
  const size = (): { width: number; height: number } => ({
    width: host.clientWidth,
    height: host.clientHeight,
  });

  /** The value under the cursor, or else the last in view. Steps and bins hold until the next. */
  function read(self: uPlot): void {
    const { left = -1, idx } = self.cursor;
    const holds = style === "stack" || style === "histogram";
    const at = left < 0 ? period()[1] : self.posToVal(left, "x") / xScale;
    const index = left >= 0 && !holds && typeof idx === "number" ? idx : Math.max(countUpTo(x, at) - 1, 0);
    legend.read(style === "histogram" ? Math.max(Math.min(index, x.length - 2), 0) : index);
  }

  function zoomToSelection(self: uPlot): void {
    const { left, width } = self.select;
    const [from, to] = [left, left + width].map((position) => self.posToVal(position, "x") / xScale);
    self.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (to - from >= 2) zoom([from, to]);
  }

  function create(isLog: boolean): void {
    chart?.destroy();
    const axes = axesOf(plot);
    if (isLog)
      Object.assign(axes[1], {
        filter: (_: uPlot, ticks: number[]) => ticks,
        splits: (_: uPlot, __: number, low: number, high: number) => logTicks(low, high),
      });
    const options: uPlot.Options = {
      ...size(),
      ms: 1,
      tzDate: (time) => uPlot.tzDate(new Date(time), "Etc/UTC"),
      padding: [8, 16, 0, 0],
      legend: { show: false },
      axes,
      series: [{}, ...layers.map((layer) => layer.options)],
      scales: {
        x: { time: isTime, range: () => [period()[0] * xScale, period()[1] * xScale] },
        y: { distr: isLog ? LOG : 1, range: yRange(plot, isLog) },
        [PROBABILITY_SCALE]: { range: [0, 1] },
      },
      cursor: {
        y: false,
        points: { show: style === "lines" || style === "area" ? undefined : false },
        drag: { x: isTime, setScale: false },
        sync: isTime
          ? { key: "time", filters: { pub: (type) => /^mouse(move|leave)$/.test(type) } }
          : undefined,
      },
      hooks: { setCursor: [read], draw: [read], setSelect: [zoomToSelection] },
    };
    chart = new uPlot(options, data as uPlot.AlignedData, host);
  }

  const fit = (): void => chart?.batch(() => chart?.setSize(size()));
  new ResizeObserver(() => (chart ? fit() : create(false))).observe(host);
  onRepaint(fit);
  if (isTime) {
    host.addEventListener("dblclick", () => zoom());
    zoomListeners.push(() => chart?.setScale("x", { min: period()[0] * xScale, max: period()[1] * xScale }));
  }
  legend.read(x.length - 1);
  return element("div", "", main && controlsOf(plot, create), legend.node, host);
}
