import type { AlphaAttribution, ExplainedRebalance } from "../engine/strategy/attribution.js";
import { sum } from "../math/statistics.js";
import { formatNumber, formatPercent } from "./format.js";
import { formatTable, printable } from "./table.js";

export const RECORD_HEADER = [
  "Alpha",
  "Say from",
  "Confidence",
  "P(skill)",
  "Market call",
  "Say on risk",
  "Views",
  "Record size",
  "Hit rate",
  "IC",
  "Slope",
];

export function recordRow(alpha: AlphaAttribution): string[] {
  return [
    alpha.name,
    alpha.calibrated ? "its record" : "its word",
    formatPercent(alpha.confidence, 2),
    formatPercent(alpha.skillProbability, 0),
    formatPercent(alpha.marketConfidence, 2),
    formatPercent(alpha.riskConfidence, 2),
    formatNumber(alpha.views, 0),
    formatNumber(alpha.recordSize, 0),
    formatPercent(alpha.hitRate),
    formatNumber(alpha.informationCoefficient, 3),
    formatNumber(alpha.slope),
  ];
}

const SHOWN_TILTS = 10;

/** Why the portfolio is as large as it is, where its size may vary. */
export function describeExposure({ exposure, alphas, weights }: ExplainedRebalance): string[] {
  if (!exposure) return [];
  const { size, withoutViews, longRunVolatility, modelVolatility, forecastVolatility } = exposure;
  const points = (change: number): string =>
    `${change > 0 ? "+" : ""}${formatNumber(100 * change, 1)} points`;
  const moves = [
    ...alphas.map(({ name, exposure: change }) => [name, change] as const),
    ["trading costs", size - withoutViews - sum(alphas.map((alpha) => alpha.exposure))] as const,
    ["the tilts and limits", sum(weights) - size] as const,
  ].flatMap(([cause, change]) => (Math.abs(change) < 5e-4 ? [] : [`${cause} ${points(change)}`]));
  return [
    `The exposure is ${formatPercent(sum(weights))}. The risk model alone calls for ${formatPercent(withoutViews)}` +
      `${moves.length > 0 ? `, and then: ${moves.join("; ")}` : ""}.`,
    `The market's volatility is forecast at ${formatPercent(forecastVolatility)}, against ` +
      `${formatPercent(modelVolatility)} without the alphas and ${formatPercent(longRunVolatility)} in the long run.`,
  ];
}

function formatColumns(
  symbols: readonly string[],
  shown: readonly number[],
  columns: readonly (readonly [title: string, values: Float64Array])[],
): string {
  return formatTable(
    ["Symbol", ...columns.map(([title]) => title)],
    shown.map((i) => [symbols[i], ...columns.map(([, values]) => formatPercent(values[i], 2))]),
  );
}

/** A rebalance for the terminal: the largest tilts and their parts, the returns behind them, and the alphas' records. */
export function formatAttribution(rebalance: ExplainedRebalance, showsAll = false): string {
  const { date, symbols, marketWeights, targets, alphas, bindingLimits } = rebalance;
  const tilt = (i: number): number => Math.abs(targets[i] - marketWeights[i]);
  const shown = [...symbols.keys()]
    .sort((a, b) => tilt(b) - tilt(a) || targets[b] - targets[a])
    .slice(0, showsAll ? undefined : SHOWN_TILTS);
  const weights = formatColumns(symbols, shown, [
    ["Market weight", marketWeights],
    ...alphas.map(({ name, tilt }) => [`+ ${name}`, tilt] as const),
    [rebalance.exposure ? "+ cash, limits and costs" : "+ limits and costs", rebalance.limitsTilt],
    ["+ risk models", rebalance.riskTilt],
    ["Target", targets],
  ]);
  const returns = formatColumns(symbols, shown, [
    ["Prior", rebalance.prior],
    ...alphas.map(({ name, shift }) => [`+ ${name}`, shift] as const),
    ["Posterior", rebalance.posterior],
  ]);
  const extent =
    shown.length < symbols.length
      ? `These are the ${shown.length} largest tilts among ${symbols.length} symbols; --all shows every one.`
      : "The largest tilts come first.";
  return [
    `The rebalance of ${date}. ${extent}`,
    ...describeExposure(rebalance).map(printable),
    weights,
    bindingLimits.length > 0
      ? printable(`Limits that bind: ${bindingLimits.join("; ")}.`)
      : "No limit binds.",
    "The expected returns behind them are annual, above the risk-free rate.",
    returns,
    alphas.length > 0 ? formatTable(RECORD_HEADER, alphas.map(recordRow), 2) : "The strategy has no alpha.",
  ].join("\n\n");
}
