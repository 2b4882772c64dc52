import { DAY_MILLISECONDS, formatDay } from "../../data/day.js";
import type { Plot } from "../html/page.js";
import { paint } from "./theme.js";
import { formatTick } from "./units.js";
import type { uPlot } from "./uplot.js";

const STEP_DAYS = [1, 2, 7, 14, 30, 60, 90, 180, 365, 730, 1095, 1825, 3650, 9125];
const LOG_TICKS = 8;

function formatTime(time: number, step: number): string {
  const days = step / DAY_MILLISECONDS;
  const shape = days >= 365 ? "YYYY" : days >= 30 ? "YYYY-MM" : "YYYY-MM-DD";
  return formatDay(time / DAY_MILLISECONDS).slice(0, shape.length);
}

const TIME: uPlot.Axis = {
  incrs: STEP_DAYS.map((days) => days * DAY_MILLISECONDS),
  // A year's label needs less room than a date's, so it gets less wherever whole years will be the step.
  space: (_chart, _axis, from, to, width) => ((width * 180 * DAY_MILLISECONDS) / (to - from) < 44 ? 44 : 80),
  values: (_chart, ticks, _axis, _space, step) => ticks.map((tick) => formatTime(tick, step)),
};

/** Each tick is the first round value that lies at least `ratio` above the last. */
const LOGARITHMIC: uPlot.Axis = {
  filter: (_chart, ticks) => ticks,
  splits(_chart, _axis, low, high): number[] {
    const ratio = (high / low) ** (1 / LOG_TICKS);
    const ticks: number[] = [];
    for (let least = low; least <= high; least = ticks[ticks.length - 1] * ratio) {
      const room = least * (ratio - 1);
      const power = 10 ** Math.floor(Math.log10(room));
      const step = power * ([5, 2].find((factor) => factor * power <= room) ?? 1);
      ticks.push(Math.ceil(least / step) * step);
    }
    return ticks.filter((tick) => tick <= high);
  },
};

/** The same for most plots, so that their dates line up, and wider where a label would be cut. */
const widthOf: uPlot.Axis.Size = (_chart, labels) =>
  Math.max(60, ...(labels ?? []).map((label) => 8 * label.length + 8));

export function buildAxes({ xUnit, unit }: Plot, isLog: boolean): uPlot.Axis[] {
  const axisIn = (own: string): uPlot.Axis => ({
    stroke: paint("var(--muted)"),
    font: "12px system-ui, sans-serif",
    grid: { stroke: paint("var(--line)"), width: 1 },
    ticks: { show: false },
    values: (_chart, ticks) => ticks.map((tick) => formatTick(tick, own)),
  });
  return [
    { ...axisIn(xUnit), size: 28, ...(xUnit === "day" && TIME) },
    { ...axisIn(unit), size: widthOf, ...(isLog && LOGARITHMIC) },
  ];
}

export function yRange({ style }: Plot, isLog: boolean): uPlot.Range.Function {
  return (_chart, low, high) => {
    if (low === null) return [isLog ? 0.1 : 0, 1];
    if (isLog) return [low / 1.03, high * 1.03];
    if (style === "stack") return [Math.min(low, 0), Math.max(1.001 * high, 0.01)];
    if (style === "histogram") return [0, 1.05 * high || 1];
    if (style === "area") return [1.05 * low || -0.01, 0];
    const margin = 0.05 * (high - low || Math.abs(high) || 1);
    return [low >= 0 && low < 3 * margin ? 0 : low - margin, high + margin];
  };
}

export function drawZeroLine(chart: uPlot): void {
  const { min, max } = chart.scales.y;
  if (!(Number(min) < 0 && Number(max) > 0)) return;
  const { ctx, bbox } = chart;
  ctx.save();
  ctx.fillStyle = paint("var(--grey)")();
  ctx.fillRect(bbox.left, Math.round(chart.valToPos(0, "y", true)), bbox.width, devicePixelRatio);
  ctx.restore();
}
