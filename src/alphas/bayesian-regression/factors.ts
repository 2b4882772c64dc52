import * as z from "zod";
import { callable, count } from "../../core/options.js";
import type { History } from "../../market/history.js";
import { deviation } from "../../math/statistics.js";
import { readSeries, type SeriesInput, seriesInputSchema } from "../series-input.js";

/** A number that may predict a symbol's return. Its scale does not matter. */
export interface CustomFactor {
  readonly name: string;
  /** The bars that `value` needs. */
  readonly warmUpBars?: number;
  /** Also called with the history of earlier days. NaN leaves the symbol out on that day. */
  value(history: History, symbol: string): number;
}

export type Factor = "momentum" | "reversal" | "volatility" | SeriesInput | CustomFactor;

const BUILT_IN: Record<Extract<Factor, string>, CustomFactor["value"]> = {
  momentum: (history, symbol) =>
    Math.log((1 + history.trailingReturn(symbol, 252)) / (1 + history.trailingReturn(symbol, 21))),
  reversal: (history, symbol) => -Math.log1p(history.trailingReturn(symbol, 21)),
  volatility: (history, symbol) => deviation(history.returns(symbol, 63)),
};

const customShape = z.object({
  name: z.string(),
  warmUpBars: count(0).optional(),
  value: callable(),
});

export const factorSchema: z.ZodType<Factor> = z.union(
  [
    z.enum(["momentum", "reversal", "volatility"]),
    seriesInputSchema,
    z.custom<CustomFactor>((factor) => customShape.safeParse(factor).success),
  ],
  'must be "momentum", "reversal", "volatility", a series such as { series: "VIX" }, or { name, value }',
);

export function resolveFactor(factor: Factor): CustomFactor {
  if (typeof factor === "string") return { name: factor, value: BUILT_IN[factor] };
  if ("value" in factor) return factor;
  const name = factor.changeBars ? `${factor.series}, ${factor.changeBars}-bar change` : factor.series;
  return { name, value: (history) => readSeries(history, factor, 1)[0] };
}
