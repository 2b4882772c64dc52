import { DAY_MILLISECONDS } from "../../data/day.js";
import { clamp, countUpTo } from "../../math/statistics.js";
import type { Plot } from "../html/page.js";
import { buildAxes, drawZeroLine, yRange } from "./axes.js";
import { button, choice, element } from "./dom.js";
import { followKeys, followPointer, KEY_HELP, type Surface } from "./gestures.js";
import { buildLayers, PROBABILITY_SCALE } from "./layers.js";
import { Legend } from "./legend.js";
import { onRepaint } from "./theme.js";
import { known } from "./units.js";
import { uPlot } from "./uplot.js";
import { onZoom, type Period, zoom, zoomed } from "./zoom.js";

const DISTRIBUTION = { linear: 1, log: 3 } as const;
const YEAR_DAYS = 365.25;
const LONG_WEEKEND_DAYS = 4;
/** As a share of the plot. It keeps a cursor that is set on a value from being rounded to just before it. */
const SLACK = 1e-9;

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
    Object.assign(this.#host, { tabIndex: 0, role: "application", ariaLabel: `${plot.title}. ${KEY_HELP}` });
    this.#host.addEventListener("focus", () => this.#legend.node.setAttribute("aria-live", "polite"));
    this.#host.addEventListener("blur", () => this.#legend.node.removeAttribute("aria-live"));
    followKeys(this.#host, this.#surface());
    new ResizeObserver(() => this.#resize()).observe(this.#host);
    onRepaint(this.#host, () => this.#fit());
    if (!this.#isTime) return;
    this.#host.addEventListener("dblclick", () => zoom());
    onZoom(this.#host, () => {
      const [min, max] = this.#xRange();
      this.#chart?.batch(() => this.#chart?.setScale("x", { min, max }));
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

  /** The place whose values hold at `at`. That is the nearest among daily values, and otherwise never a later one. */
  #placeAt(at: number): number {
    const { x, style, steps } = this.#plot;
    const before = clamp(countUpTo(x, at + SLACK * (x[x.length - 1] - x[0])) - 1, 0, x.length - 1);
    const gap = x[before + 1] - x[before];
    const holds =
      steps || style === "stack" || style === "histogram" || (this.#isTime && gap > LONG_WEEKEND_DAYS);
    return !holds && at > x[before] + gap / 2 ? before + 1 : before;
  }

  /** Shows the values under the cursor, or else the last in view. */
  #read(chart: uPlot): void {
    const { left = -1 } = chart.cursor;
    const [from, to] = this.#period();
    this.#legend.read(this.#placeAt(left < 0 ? to : from + ((to - from) * left) / chart.over.clientWidth));
  }

  #surface(): Surface {
    const width = (): number => this.#chart?.over.clientWidth ?? 0;
    return {
      x: this.#plot.x,
      canZoom: this.#isTime,
      period: () => this.#period(),
      place: () => this.#legend.place,
      pointAt: (share) => {
        const left = share * width();
        for (const chart of this.#isTime ? uPlot.sync(SHARED_CURSOR.key).plots : []) {
          const at = this.#chart?.posToVal(left, "x") ?? 0;
          if (chart !== this.#chart) chart.setCursor({ left: chart.valToPos(at, "x"), top: 1 });
        }
        this.#chart?.setCursor({ left, top: 1 });
      },
      shade: (from, to) => {
        const [left, right] = [Math.min(from, to) * width(), Math.max(from, to) * width()];
        this.#chart?.setSelect(
          { left, width: right - left, top: 0, height: this.#chart.over.clientHeight },
          false,
        );
      },
    };
  }

  #resize(): void {
    if (this.#host.clientWidth === 0) {
      this.#chart?.destroy();
      this.#chart = undefined;
    } else if (this.#chart) this.#fit();
    else this.#draw();
  }

  /** Fades every line but one. Lines are drawn last to first, after uPlot's own series for x. */
  #pickOut(source?: number): void {
    const { style, series } = this.#plot;
    if (style === "stack") return;
    this.#chart?.setSeries(source === undefined ? null : series.length - source, { focus: true });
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
        bind: { mousedown: () => null },
        dataIdx: (_chart, _series, _nearest, at) => this.#placeAt(at / this.#xScale),
      },
      hooks: {
        setCursor: [read],
        drawAxes: [drawZeroLine],
        draw: [read],
      },
    };
    const columns = layers.map(({ values }) => plot.x.map((_, i) => values[i] ?? null));
    this.#chart?.destroy();
    this.#chart = new uPlot(options, [plot.x.map((value) => value * this.#xScale), ...columns], this.#host);
    followPointer(this.#chart.over, this.#surface());
  }
}

export function drawPlot(plot: Plot): HTMLElement {
  const isEmpty = plot.series.every(({ values }) => values.every((value) => value === null));
  return isEmpty ? element("p", "caption", "There is nothing to draw.") : new PlotView(plot).node;
}
