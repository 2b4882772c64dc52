import * as z from "zod";
import { deviation } from "../../math/statistics.js";
import {
  type CustomFactor,
  type FactorReader,
  type OwnFactor,
  ownFactorSchema,
  toFactorReader,
} from "../custom-factor.js";
import { readSeries, type SeriesInput, seriesInputSchema } from "../series-input.js";

export type Factor = "momentum" | "reversal" | "volatility" | SeriesInput | OwnFactor;

// The model learns from one day in many, so these cost less as functions than as signals, which see every day.
const BUILT_IN: Record<Extract<Factor, string>, CustomFactor["value"]> = {
  momentum: (history, symbol) =>
    Math.log((1 + history.trailingReturn(symbol, 252)) / (1 + history.trailingReturn(symbol, 21))),
  reversal: (history, symbol) => -Math.log1p(history.trailingReturn(symbol, 21)),
  volatility: (history, symbol) => deviation(history.returns(symbol, 63)),
};

export const factorSchema: z.ZodType<Factor> = z.union(
  [z.enum(["momentum", "reversal", "volatility"]), seriesInputSchema, ownFactorSchema],
  'must be "momentum", "reversal", "volatility", a series such as { series: "VIX" }, a Signal, { name, signal } or { name, value }',
);

export function resolveFactor(factor: Factor, position: number): FactorReader {
  if (typeof factor === "string") return toFactorReader({ name: factor, value: BUILT_IN[factor] }, position);
  if (!("series" in factor) || "value" in factor) return toFactorReader(factor as OwnFactor, position);
  const name = factor.changeBars ? `${factor.series}, ${factor.changeBars}-bar change` : factor.series;
  return {
    name,
    target: "last",
    warmUpBars: 0,
    read: (history, _, count) => readSeries(history, factor, count),
  };
}
