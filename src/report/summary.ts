import type { Performance } from "../analytics/metrics.js";
import type { ActivePerformance } from "../analytics/relative-performance.js";
import type { RiskAnalysis } from "../analytics/risk-shares.js";
import type { SharpeDifference } from "../analytics/significance/sharpe-difference.js";
import type { Parameters } from "../engine/strategy/strategy.js";
import type { AlphaSummary } from "../research/alpha-summary.js";
import type { Comparison } from "../research/compare.js";
import type { FactorAttribution } from "../research/factors.js";
import type { Metrics } from "../research/result.js";
import type { PortfolioFigures } from "../research/search/results.js";

interface PortfolioSummary extends Metrics {
  readonly name: string;
  readonly simulated?: true;
  readonly note?: string;
  readonly notes?: readonly string[];
  /** A strategy's Sharpe difference from each baseline. */
  readonly significance?: readonly Omit<SharpeDifference, "strategy">[];
  readonly againstMarket?: ActivePerformance;
  readonly alphas?: readonly AlphaSummary[];
}

/** What `--json` prints. */
interface ComparisonFigures {
  readonly portfolios: readonly PortfolioSummary[];
  readonly benchmark?: Performance & { readonly name: string };
  readonly factors?: FactorAttribution;
}

/** What `summary.json` holds. */
interface ComparisonSummary extends ComparisonFigures {
  readonly from: string;
  readonly to: string;
  readonly simulated: boolean;
  readonly parameters: Parameters;
  readonly notes: readonly string[];
  /** The first strategy's. */
  readonly risk: RiskAnalysis;
}

export function portfolioSummaries(
  portfolios: readonly PortfolioFigures[],
  differences: readonly SharpeDifference[],
  simulated: boolean,
): PortfolioSummary[] {
  return portfolios.map(({ name, metrics, note, notes }) => {
    const significance = differences.flatMap(({ strategy, ...rest }) => (strategy === name ? [rest] : []));
    return {
      name,
      ...metrics,
      simulated: simulated || undefined,
      note,
      notes: notes.length > 0 ? notes : undefined,
      significance: significance.length > 0 ? significance : undefined,
    };
  });
}

export function comparisonFigures({
  portfolios,
  benchmark,
  significance,
  againstMarket,
  factors,
  simulated,
}: Comparison): ComparisonFigures {
  return {
    portfolios: portfolioSummaries(portfolios, significance, simulated).map((summary, place) => {
      const { name, alphas, alphaSummaries } = portfolios[place];
      const [active] = againstMarket.flatMap(({ strategy, ...rest }) => (strategy === name ? [rest] : []));
      return { ...summary, againstMarket: active, alphas: alphas.length > 0 ? alphaSummaries : undefined };
    }),
    benchmark: benchmark && { name: benchmark.name, ...benchmark.metrics },
    factors,
  };
}

export function comparisonSummary(comparison: Comparison): ComparisonSummary {
  const { dates, simulated, notes, portfolios } = comparison;
  const { parameters, risk } = portfolios[0];
  return {
    ...comparisonFigures(comparison),
    from: dates[0],
    to: dates[dates.length - 1],
    simulated,
    parameters,
    notes,
    risk,
  };
}
