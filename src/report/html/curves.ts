import type { Comparison } from "../../research/compare.js";
import type { BacktestResult, Metrics } from "../../research/result.js";
import type { Colour, Series } from "./page.js";

/** A portfolio or the benchmark, in the colour that it has all over the page. */
export interface Curve {
  readonly name: string;
  readonly colour: Colour;
  readonly faint: boolean;
  readonly metrics: Partial<Metrics>;
  /** Shorter than the run after ruin, and empty where there is no result. */
  readonly equity: Float64Array;
}

export function listCurves({ portfolios, benchmark }: Comparison): Curve[] {
  const curves: Curve[] = portfolios.map(({ name, isBaseline, metrics, unitValue }, colour) => ({
    name,
    colour,
    faint: isBaseline,
    metrics,
    equity: unitValue,
  }));
  return benchmark ? [...curves, { ...benchmark, colour: "grey", faint: true }] : curves;
}

export function toSeries({ name, colour, faint }: Curve, values: Series["values"]): Series {
  return { name, colour, faint, values };
}

/** A line for each portfolio that has values, in its colour. */
export function portfolioSeries(
  portfolios: readonly BacktestResult[],
  toValues: (result: BacktestResult) => Series["values"],
): Series[] {
  return portfolios
    .map((result, colour) => ({
      name: result.name,
      colour,
      faint: result.isBaseline,
      values: toValues(result),
    }))
    .filter(({ values }) => values.length > 0);
}
