import type { Attribution } from "../../engine/strategy/attribution.js";
import { mean } from "../../math/statistics.js";
import { RECORD_HEADER, recordRow } from "../attribution-table.js";
import { rounded, sayingCut, thinned, toDay } from "./compact.js";
import type { Plot, Rebalance, Rebalances, Section } from "./page.js";

/** About 2.5 MB of JSON: fifteen years of monthly rebalances of 500 symbols with three alphas. */
const MOST_NUMBERS = 650_000;
const MOST_REBALANCES = 1000;

function basisPoints(fractions: Float64Array): number[] {
  const points = new Array<number>(fractions.length);
  for (let i = 0; i < points.length; i++) points[i] = Math.round(fractions[i] * 10_000) + 0;
  return points;
}

/** The key's place in the order of first appearance. */
function assignPlace(places: Map<string, number>, key: string): number {
  const place = places.get(key) ?? places.size;
  places.set(key, place);
  return place;
}

function rebalancesBlock(attributions: readonly Attribution[], names: readonly string[]): Rebalances {
  const numbersEach = mean(attributions.map(({ symbols, alphas }) => symbols.length * (4 + alphas.length)));
  const shown = thinned(attributions, Math.min(MOST_REBALANCES, MOST_NUMBERS / numbersEach));
  const symbolPlaces = new Map<string, number>();
  const universes: number[][] = [];
  const rebalances = shown.map(({ date, symbols, alphas, ...arrays }, at): Rebalance => {
    const before = shown[at - 1]?.symbols;
    if (before?.length !== symbols.length || symbols.some((symbol, i) => symbol !== before[i])) {
      universes.push(symbols.map((symbol) => assignPlace(symbolPlaces, symbol)));
    }
    return {
      date,
      universe: universes.length - 1,
      marketWeights: basisPoints(arrays.marketWeights),
      prior: basisPoints(arrays.prior),
      posterior: basisPoints(arrays.posterior),
      weights: basisPoints(arrays.weights),
      pulls: alphas.map(({ name, shift }) => ({
        name,
        colour: names.indexOf(name),
        shift: basisPoints(shift),
      })),
      records: alphas.map(recordRow),
    };
  });
  const caption =
    "The market's weights imply a prior return for each asset. Each alpha pulls it as far as its confidence " +
    "allows, and the posterior sets the weight. Returns are annual, above the risk-free rate. " +
    "IC is the correlation of an alpha's forecasts with what followed, and a slope of 1 means they were the right size.";
  return {
    kind: "rebalances",
    title: "One rebalance",
    caption: sayingCut(caption, shown.length, attributions.length, "rebalances; credence explain gives any"),
    symbols: [...symbolPlaces.keys()],
    universes,
    recordHeader: RECORD_HEADER,
    rebalances,
  };
}

/** The Black-Litterman story: each alpha's say over time, and any one rebalance from prior to weight. */
export function viewsSection(attributions: readonly Attribution[]): Section {
  const title = "Views";
  if (attributions.length === 0) return { title, blocks: [] };
  const names = [...new Set(attributions.flatMap(({ alphas }) => alphas.map(({ name }) => name)))];
  const x = attributions.map(({ date }) => toDay(date));
  const plot = (key: "confidence" | "hitRate", title: string, caption: string): Plot => ({
    kind: "plot",
    style: "lines",
    half: true,
    title,
    caption,
    x,
    xUnit: "day",
    unit: "percent",
    series: names.map((name, colour) => {
      const values = attributions.map(
        ({ alphas }) => alphas.find((alpha) => alpha.name === name)?.[key] ?? null,
      );
      return { name, colour, values: rounded(values, 6) };
    }),
  });
  const records = [
    plot("confidence", "Confidence", "The say that each alpha had. At 0% its views move nothing."),
    plot(
      "hitRate",
      "Hit rate",
      "The share of its past forecasts on the right side of the prior. Chance is 50%.",
    ),
  ];
  return { title, blocks: [...(names.length > 0 ? records : []), rebalancesBlock(attributions, names)] };
}
