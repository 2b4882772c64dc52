import type { AlphaAttribution, Attribution } from "../engine/strategy/attribution.js";
import { formatNumber, formatPercent } from "./format.js";
import { formatTable } from "./table.js";

export const RECORD_HEADER = [
  "Alpha",
  "Say from",
  "Confidence",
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
    formatNumber(alpha.views, 0),
    formatNumber(alpha.recordSize, 0),
    formatPercent(alpha.hitRate),
    formatNumber(alpha.informationCoefficient, 3),
    formatNumber(alpha.slope),
  ];
}

/** A rebalance for the terminal: each alpha's say and record, then each symbol from prior to weight. */
export function formatAttribution({
  date,
  symbols,
  marketWeights,
  prior,
  posterior,
  weights,
  alphas,
}: Attribution): string {
  const records = formatTable(RECORD_HEADER, alphas.map(recordRow), 2);
  const heaviestFirst = [...symbols.keys()].sort((a, b) => weights[b] - weights[a]);
  const columns = [prior, ...alphas.map(({ shift }) => shift), posterior, marketWeights, weights];
  const assets = formatTable(
    ["Symbol", "Prior", ...alphas.map(({ name }) => `+ ${name}`), "Posterior", "Market weight", "Weight"],
    heaviestFirst.map((i) => [symbols[i], ...columns.map((column) => formatPercent(column[i], 2))]),
  );
  return [
    `The rebalance of ${date}. Returns are annual, above the risk-free rate.`,
    alphas.length > 0 ? records : "No alpha has given a view yet.",
    assets,
  ].join("\n\n");
}
