import { DAY_MILLISECONDS } from "../../data/day.js";
import { clamp, countUpTo } from "../../math/statistics.js";
import type { Plot } from "../html/page.js";
import { buildAxes, drawZeroLine, yRange } from "./axes.js";
import { button, choice, element } from "./dom.js";
import { buildLayers, PROBABILITY_SCALE } from "./layers.js";
import { Legend } from "./legend.js";
import { onRepaint } from "./theme.js";
import { known } from "./units.js";
import { uPlot } from "./uplot.js";
import { onZoom, type Period, zoom, zoomed } from "./zoom.js";

const DISTRIBUTION = { linear: 1, log: 3 } as const;
const YEAR_DAYS = 365.25;
const SHORTEST_ZOOM_DAYS = 2;

/** Only the cursor is shared through uPlot. The zoom is shared in days, as plots differ in width and dates. */
const SHARED_CURSOR: uPlot.Cursor.Sync = {
  key: "time",
  filters: { pub: (type) => type === "mousemove" || type === "mouseleave" },
};

class PlotView {
  readonly node: HTMLElement;
  readonly #plot: Plot;
  readonly #isTime: boolean;
  /** uPlot's x for one of ours. */
  readonly #xScale: number;
  readonly #host: HTMLElement;
  readonly #legend: Legend;
  #isLog = false;
  #chart?: uPlot;

  constructor(plot: Plot) {
    this.#plot = plot;
    this.#isTime = plot.xUnit === "day";
    this.#xScale = this.#isTime ? DAY_MILLISECONDS : 1;
    this.#host = element("div", plot.main ? "plot main" : "plot");
    this.#legend = new Legend(
      plot,
      () => this.#draw(),
      (source) => this.#pickOut(source),
    );
    this.#legend.read(plot.x.length - 1);
    this.node = element("div", "", plot.main && this.#controls(), this.#legend.node, this.#host);
    new ResizeObserver(() => (this.#chart ? this.#fit() : this.#draw())).observe(this.#host);
    onRepaint(() => this.#fit());
    if (!this.#isTime) return;
    this.#host.addEventListener("dblclick", () => zoom());
    onZoom(() => {
      const [min, max] = this.#xRange();
      this.#chart?.setScale("x", { min, max });
    });
  }

  #controls(): HTMLElement {
    const { x, series } = this.#plot;
    const last = x[x.length - 1];
    const periods = [1, 3, 5]
      .filter((years) => last - years * YEAR_DAYS > x[0])
      .map((years) => button(`${years}y`, () => zoom([last - years * YEAR_DAYS, last])));
    const scales = choice(["Linear", "Log"], (index) => {
      this.#isLog = index === 1;
      this.#draw();
    });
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
      isPositive && scales,
    );
  }

  #period(): Period {
    const { x } = this.#plot;
    return (this.#isTime && zoomed()) || [x[0], x[x.length - 1] > x[0] ? x[x.length - 1] : x[0] + 1];
  }

  #xRange(): [number, number] {
    const [from, to] = this.#period();
    return [from * this.#xScale, to * this.#xScale];
  }

  #size(): { width: number; height: number } {
    return { width: this.#host.clientWidth, height: this.#host.clientHeight };
  }

  /** In a batch it draws at once, which printing needs. */
  #fit(): void {
    this.#chart?.batch(() => this.#chart?.setSize(this.#size()));
  }

  /** Shows the values under the cursor, or else the last in view. Steps and bins hold until the next. */
  #read(chart: uPlot): void {
    const { x, style } = this.#plot;
    const { left = -1, idx: nearest } = chart.cursor;
    const at = left < 0 ? this.#period()[1] : chart.posToVal(left, "x") / this.#xScale;
    const holds = left < 0 || style === "stack" || style === "histogram";
    this.#legend.read(
      holds || typeof nearest !== "number" ? clamp(countUpTo(x, at) - 1, 0, x.length - 1) : nearest,
    );
  }

  /** Fades every line but one. Lines are drawn last to first, after uPlot's own series for x. */
  #pickOut(source?: number): void {
    const { style, series } = this.#plot;
    if (style === "stack") return;
    this.#chart?.setSeries(source === undefined ? null : series.length - source, { focus: true });
  }

  #zoomToSelection(chart: uPlot): void {
    const { left, width } = chart.select;
    const [from, to] = [left, left + width].map((position) => chart.posToVal(position, "x") / this.#xScale);
    chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (to - from >= SHORTEST_ZOOM_DAYS) zoom([from, to]);
  }

  #draw(): void {
    const plot = this.#plot;
    const { hidden } = this.#legend;
    const series = plot.series.map((each, place) => (hidden.has(place) ? { ...each, values: [] } : each));
    const layers = buildLayers({ ...plot, series });
    const read = (chart: uPlot): void => this.#read(chart);
    const options: uPlot.Options = {
      ...this.#size(),
      ms: 1,
      tzDate: (time) => uPlot.tzDate(new Date(time), "Etc/UTC"),
      padding: [8, 20, 0, 0],
      legend: { show: false },
      focus: { alpha: 0.15 },
      axes: buildAxes(plot, this.#isLog),
      series: [{}, ...layers.map((layer) => layer.options)],
      scales: {
        x: { time: this.#isTime, range: () => this.#xRange() },
        y: { distr: DISTRIBUTION[this.#isLog ? "log" : "linear"], range: yRange(plot, this.#isLog) },
        [PROBABILITY_SCALE]: { range: [0, 1] },
      },
      cursor: {
        y: false,
        ...(plot.style !== "lines" && plot.style !== "area" && { points: { show: false } }),
        ...(this.#isTime && { sync: SHARED_CURSOR }),
        drag: { x: this.#isTime, setScale: false },
      },
      hooks: {
        setCursor: [read],
        drawAxes: [drawZeroLine],
        draw: [read],
        setSelect: [(chart) => this.#zoomToSelection(chart)],
      },
    };
    const columns = layers.map(({ values }) => plot.x.map((_, i) => values[i] ?? null));
    this.#chart?.destroy();
    this.#chart = new uPlot(options, [plot.x.map((value) => value * this.#xScale), ...columns], this.#host);
  }
}

export function drawPlot(plot: Plot): HTMLElement {
  const isEmpty = plot.series.every(({ values }) => values.every((value) => value === null));
  return isEmpty ? element("p", "caption", "There is nothing to draw.") : new PlotView(plot).node;
}
