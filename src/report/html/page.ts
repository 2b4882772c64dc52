import type { ChartUnit, HeatMapChart } from "../../core/chart.js";

/** A report as plain data. Node builds it, and the script in `../page` draws it. All text in it stays text. */
export interface Page {
  readonly title: string;
  readonly subtitle: string;
  readonly warning?: string;
  readonly sections: readonly Section[];
}

export interface Section {
  readonly title: string;
  readonly blocks: readonly Block[];
}

export type Block = Lead | Tiles | Notes | Facts | Table | Plot | Bars | HeatMap | Ranges | Rebalances | Tabs;

interface Card {
  readonly title?: string;
  readonly caption?: string;
  /** On a wide screen it shares its row with a neighbour that is `half` too. */
  readonly half?: boolean;
}

export type Unit = ChartUnit | "whole";

/** A place in the palette, or the colour of what is only context. */
export type Colour = number | "grey";

interface Lead extends Card {
  readonly kind: "lead";
  readonly text: string;
}

interface Tiles extends Card {
  readonly kind: "tiles";
  readonly tiles: readonly { readonly label: string; readonly value: string; readonly detail?: string }[];
}

export interface Notes extends Card {
  readonly kind: "notes";
  readonly notes: readonly string[];
}

export interface Facts extends Card {
  readonly kind: "facts";
  readonly facts: readonly (readonly [name: string, value: string])[];
}

export interface ReportTable {
  readonly title?: string;
  readonly caption?: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** How many columns go to the left; the rest go to the right. Default 1. */
  readonly textColumns?: number;
}

export interface Table extends Card, ReportTable {
  readonly kind: "table";
  /** A swatch for each row. */
  readonly colours?: readonly Colour[];
}

export interface Series {
  readonly name: string;
  readonly colour: Colour;
  readonly values: readonly (number | null)[];
  /** Drawn thinner, for what is there to compare with. */
  readonly faint?: boolean;
}

export interface Plot extends Card {
  readonly kind: "plot";
  /**
   * `area` fills its first series, and `stack` piles up steps on both sides of zero. In `regimes` the first
   * series is a price and the rest are probabilities. In a `histogram`, `x` holds the edges.
   */
  readonly style: "lines" | "area" | "stack" | "regimes" | "fan" | "histogram";
  /** Ascending. Plots over days share their zoom and cursor. */
  readonly x: readonly number[];
  readonly xUnit: Unit | "day" | "bar";
  readonly unit: Unit;
  readonly series: readonly Series[];
  /** The page's main plot: taller, with buttons for the zoom and for a log scale. */
  readonly main?: boolean;
}

export interface Bars extends Card {
  readonly kind: "bars";
  readonly unit: Unit;
  readonly labels: readonly string[];
  readonly values: readonly (number | null)[];
}

export interface HeatMap extends Card, Pick<HeatMapChart, "kind" | "rows" | "columns" | "values" | "centre"> {
  readonly unit: Unit;
  /** Says what the rows and columns are. */
  readonly corner?: string;
}

export interface RangeRow {
  readonly label: string;
  readonly text: string;
  readonly spans: readonly { readonly from: number; readonly to: number; readonly colour: Colour }[];
  readonly point?: number;
}

/** Rows of spans on one axis: intervals around zero, or periods in days. */
export interface Ranges extends Card {
  readonly kind: "ranges";
  readonly axis: "number" | "day";
  readonly rows: readonly RangeRow[];
}

/** Every array is in whole basis points, in the order of the rebalance's symbols. */
export interface Rebalance {
  readonly date: string;
  /** Which of `Rebalances.universes` it had. */
  readonly universe: number;
  readonly marketWeights: readonly number[];
  readonly prior: readonly number[];
  readonly posterior: readonly number[];
  readonly weights: readonly number[];
  readonly pulls: readonly {
    readonly name: string;
    readonly colour: Colour;
    readonly shift: readonly number[];
  }[];
  /** A row for each pull, under `Rebalances.recordHeader`. */
  readonly records: readonly (readonly string[])[];
}

export interface Rebalances extends Card {
  readonly kind: "rebalances";
  readonly symbols: readonly string[];
  /** Lists of places in `symbols`. */
  readonly universes: readonly (readonly number[])[];
  readonly recordHeader: readonly string[];
  readonly rebalances: readonly Rebalance[];
}

/** One of several blocks at a time, each named by its title. */
export interface Tabs extends Card {
  readonly kind: "tabs";
  readonly tabs: readonly Block[];
}
