import type { FactorAttribution } from "../research/factors.js";
import { counted, formatNumber, formatPercent } from "./format.js";
import { formatTable, printable } from "./table.js";
import { formatRange } from "./wording.js";

export function factorSentence(factors: FactorAttribution): string {
  const rate = factors.riskFree ?? "the run's risk-free rate";
  const returns = counted(factors.portfolios[0].observations, "return");
  return `Returns above ${rate}, regressed on the factors: ${returns}, ${formatRange(factors)}. Newey-West t-statistics are in brackets.`;
}

export function factorHeader({ portfolios }: FactorAttribution): string[] {
  return ["Portfolio", "Alpha/y", ...portfolios[0].loadings.map(({ name }) => name), "R²"];
}

export function factorRows({ portfolios }: FactorAttribution): string[][] {
  return portfolios.map(({ name, alpha, alphaError, loadings, rSquared }) => [
    name,
    `${formatPercent(alpha, 2)} (${formatNumber(alpha / alphaError, 1)})`,
    ...loadings.map(({ beta, error }) => `${formatNumber(beta)} (${formatNumber(beta / error, 1)})`),
    formatNumber(rSquared),
  ]);
}

export function factorLines(factors: FactorAttribution | undefined): string[] {
  if (!factors?.portfolios.length) return [];
  return ["", printable(factorSentence(factors)), formatTable(factorHeader(factors), factorRows(factors))];
}
