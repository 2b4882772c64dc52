/** How a chart's numbers are written: 0.05 as "5.0%" or as "0.05". */
export type ChartUnit = "percent" | "number";

export interface ChartLine {
  readonly name: string;
  /** One for each point; `null` leaves a gap. */
  readonly values: readonly (number | null)[];
}

interface Titled {
  readonly title: string;
  /** A sentence or two on how to read it. */
  readonly caption?: string;
  /** Default `"number"`. */
  readonly unit?: ChartUnit;
}

export interface LinesChart extends Titled {
  readonly kind: "lines";
  readonly dates: readonly string[];
  readonly lines: readonly ChartLine[];
}

/** A price, shaded by the probability of each state. */
export interface RegimesChart extends Titled {
  readonly kind: "regimes";
  readonly dates: readonly string[];
  readonly price: ChartLine;
  readonly states: readonly ChartLine[];
}

/** Quantiles of an outcome at 0, 1, 2, … bars ahead: an odd number of them, lowest first. */
export interface FanChart extends Titled {
  readonly kind: "fan";
  readonly quantiles: readonly ChartLine[];
}

export interface BarsChart extends Titled {
  readonly kind: "bars";
  readonly labels: readonly string[];
  readonly values: readonly number[];
}

export interface HistogramChart extends Titled {
  readonly kind: "histogram";
  /** One more than there are counts. */
  readonly edges: readonly number[];
  readonly counts: readonly number[];
}

export interface HeatMapChart extends Titled {
  readonly kind: "heat-map";
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  /** `values[row][column]`. */
  readonly values: readonly (readonly (number | null)[])[];
  /** Colours diverge from this value. Left out, they run from the lowest value to the highest. */
  readonly centre?: number;
}

/** What a model saw, as plain data for the report to draw. */
export type Chart = LinesChart | RegimesChart | FanChart | BarsChart | HistogramChart | HeatMapChart;
