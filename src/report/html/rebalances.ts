import { assignPlace, isSameList } from "../../core/lists.js";
import type { ExplainedRebalance } from "../../engine/strategy/attribution.js";
import { mean, sum } from "../../math/statistics.js";
import { describeExposure, RECORD_HEADER, recordRow } from "../attribution-table.js";
import { captionTruncated, thinned } from "./compact.js";
import { pack } from "./pack.js";
import type { Rebalance, Rebalances } from "./page.js";

/** About 2 MB when packed: fifteen years of monthly rebalances of 500 symbols with three alphas. */
const MOST_NUMBERS = 1_100_000;
const MOST_REBALANCES = 1000;
const CAPTION =
  "Each final weight is the market's, plus a part from each alpha, plus what limits, costs and risk models changed. " +
  "The expected returns behind it are annual, above the risk-free rate. In the records, IC is the correlation of an " +
  "alpha's forecasts with what followed, and a slope of 1 means that they were the right size.";

function basisPoints(fractions: Float64Array): number[] {
  const points = new Array<number>(fractions.length);
  for (let i = 0; i < points.length; i++) points[i] = Math.round(fractions[i] * 10_000) + 0;
  return points;
}

function describe(rebalance: ExplainedRebalance, hasRiskModels: boolean): Rebalance {
  const { alphas, bindingLimits } = rebalance;
  const risk = { name: "risk models", colour: "ink" as const, values: basisPoints(rebalance.riskTilt) };
  return {
    marketWeights: basisPoints(rebalance.marketWeights),
    tilts: [
      ...alphas.map(({ name, tilt }, colour) => ({ name, colour, values: basisPoints(tilt) })),
      {
        name: rebalance.exposure ? "cash, limits and costs" : "limits and costs",
        colour: "grey",
        values: basisPoints(rebalance.limitsTilt),
      },
      ...(hasRiskModels ? [risk] : []),
    ],
    weights: basisPoints(rebalance.targets),
    prior: basisPoints(rebalance.prior),
    shifts: alphas.map(({ name, shift }, colour) => ({ name, colour, values: basisPoints(shift) })),
    posterior: basisPoints(rebalance.posterior),
    records: alphas.map(recordRow),
    notes: [
      ...(bindingLimits.length > 0 ? [`Limits that bind: ${bindingLimits.join("; ")}.`] : []),
      ...describeExposure(rebalance),
    ],
  };
}

export function rebalancesBlock(attributions: readonly ExplainedRebalance[]): Rebalances {
  const numbersEach = mean(
    attributions.map(({ symbols, alphas }) => symbols.length * (6 + 2 * alphas.length)),
  );
  const shown = thinned(attributions, Math.min(MOST_REBALANCES, MOST_NUMBERS / numbersEach));
  const hasRiskModels = shown.some(({ riskTilt }) => riskTilt.some(Boolean));
  const symbolPlaces = new Map<string, number>();
  const universes: number[][] = [];
  const rebalances = shown.map((rebalance, at) => {
    const { date, symbols } = rebalance;
    if (at === 0 || !isSameList(symbols, shown[at - 1].symbols)) {
      universes.push(symbols.map((symbol) => assignPlace(symbolPlaces, symbol)));
    }
    return { date, universe: universes.length - 1, packed: pack(describe(rebalance, hasRiskModels)) };
  });
  const tilts = shown.map(({ targets, marketWeights }) =>
    sum(targets.map((weight, i) => Math.abs(weight - marketWeights[i]))),
  );
  return {
    kind: "rebalances",
    title: "One rebalance",
    caption: captionTruncated(
      CAPTION,
      shown.length,
      attributions.length,
      "rebalances; credence explain gives any",
    ),
    symbols: [...symbolPlaces.keys()],
    universes,
    recordHeader: RECORD_HEADER,
    rebalances,
    mostTilted: tilts.indexOf(Math.max(...tilts)),
  };
}
