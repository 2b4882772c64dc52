import type { ChartUnit, HeatMapChart } from "../../core/chart.js";

/** A report as plain data. Node builds it, and the script in `../page` draws it. All text in it stays text. */
export interface Page {
  readonly title: string;
  readonly subtitle: string;
  readonly warning?: string;
  readonly sections: readonly Section[];
  /** The sections that links open in a dialog. */
  readonly details?: readonly Section[];
  /** Each symbol's `SymbolRecord`, packed. It has every `stride`-th day. */
  readonly symbols?: {
    readonly stride: number;
    readonly packed: readonly (readonly [symbol: string, record: string])[];
  };
}

export interface Section {
  readonly title: string;
  readonly blocks: readonly Block[];
}

export type Block =
  | Lead
  | Command
  | Group
  | SymbolSearch
  | Tiles
  | Notes
  | Facts
  | Table
  | Plot
  | Bars
  | HeatMap
  | Ranges
  | Rebalances
  | Tabs;

interface Card {
  readonly title?: string;
  readonly caption?: string;
  /** On a wide screen it shares its row with a neighbour that is `half` too. */
  readonly half?: boolean;
  /** Only its title shows until the reader opens it. */
  readonly folded?: boolean;
}

/** Opens one of the page's `details` or `symbols`, or zooms its plots to some days. */
export type Link =
  | { readonly detail: number }
  | { readonly symbol: string }
  | { readonly zoom: readonly [from: number, to: number] };

/** What stands out about a bar or a cell, and where it leads. */
export interface Mark {
  readonly flag?: "best" | "worst" | "failed";
  readonly link?: Link;
}

export type Unit = ChartUnit | "whole";

/** A place in the palette, or the colour of a total, of what is only context, or of cash. */
export type Colour = number | "ink" | "grey" | "pale";

interface Lead extends Card {
  readonly kind: "lead";
  readonly text: string;
}

/** Text to copy. */
interface Command extends Card {
  readonly kind: "command";
  readonly text: string;
}

interface SymbolSearch extends Card {
  readonly kind: "symbol-search";
}

interface Group extends Card {
  readonly kind: "group";
  readonly blocks: readonly Block[];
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
  /** The headings of the columns that matter most. On a narrow screen they follow the first. */
  readonly deciding?: readonly string[];
  readonly folded?: boolean;
}

export interface Table extends Card, ReportTable {
  readonly kind: "table";
  /** A swatch for each row. */
  readonly colours?: readonly Colour[];
  /** Where each row leads. */
  readonly links?: readonly (Link | null)[];
  /** A column of symbols, each of which opens. */
  readonly symbolColumn?: number;
  /** Whether it holds the latest trades, so that a filter should look for a symbol's earlier ones. */
  readonly isTrades?: boolean;
}

export interface Series {
  readonly name: string;
  readonly colour: Colour;
  readonly values: readonly (number | null)[];
  /** Drawn thinner, for what is there to compare with. */
  readonly faint?: boolean;
  /** Drawn as a dot for each value, without a line. */
  readonly dots?: boolean;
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
  /** Each value holds until the next. */
  readonly steps?: boolean;
  /** The page's main plot: taller, with buttons for the zoom and for a log scale. */
  readonly main?: boolean;
}

export interface Bars extends Card {
  readonly kind: "bars";
  readonly unit: Unit;
  readonly labels: readonly string[];
  readonly values: readonly (number | null)[];
  readonly marks?: readonly (Mark | null)[];
}

export interface HeatMap extends Card, Pick<HeatMapChart, "kind" | "rows" | "columns" | "values" | "centre"> {
  readonly unit: Unit;
  /** Says what the rows and columns are. */
  readonly corner?: readonly [rows: string, columns: string];
  /** 1 where more is better, and −1 where less is. The better side of `centre` is blue. */
  readonly better?: 1 | -1;
  readonly marks?: readonly (readonly (Mark | null)[])[];
}

export interface RangeRow {
  readonly label: string;
  readonly text: string;
  readonly spans: readonly { readonly from: number; readonly to: number; readonly colour: Colour }[];
  readonly point?: number;
  readonly link?: Link;
}

/** Rows of spans on one axis: intervals around zero, or periods in days. */
export interface Ranges extends Card {
  readonly kind: "ranges";
  readonly axis: "number" | "day";
  readonly rows: readonly RangeRow[];
}

/** What an alpha, or the limits or risk models, added for each symbol. */
export interface Part {
  readonly name: string;
  readonly colour: Colour;
  readonly values: readonly number[];
}

/** Every array is in whole basis points, in the order of the rebalance's symbols. */
export interface Rebalance {
  readonly marketWeights: readonly number[];
  readonly tilts: readonly Part[];
  /** The final targets. */
  readonly weights: readonly number[];
  readonly prior: readonly number[];
  readonly shifts: readonly Part[];
  readonly posterior: readonly number[];
  /** A row for each shift, under `Rebalances.recordHeader`. */
  readonly records: readonly (readonly string[])[];
  readonly notes: readonly string[];
}

export interface Rebalances extends Card {
  readonly kind: "rebalances";
  readonly symbols: readonly string[];
  /** Lists of places in `symbols`. */
  readonly universes: readonly (readonly number[])[];
  readonly recordHeader: readonly string[];
  /** Each has the place of its list in `universes`, and its `Rebalance`, packed. */
  readonly rebalances: readonly {
    readonly date: string;
    readonly universe: number;
    readonly packed: string;
  }[];
  /** The place of the one whose weights were furthest from the market's. */
  readonly mostTilted: number;
}

/** One of several blocks at a time, each named by its title. */
export interface Tabs extends Card {
  readonly kind: "tabs";
  readonly tabs: readonly Block[];
}
