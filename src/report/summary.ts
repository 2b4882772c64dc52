import type { Parameters } from "../engine/strategy.js";
import type { Comparison } from "../research/compare.js";
import type { Performance } from "../research/metrics.js";
import type { BacktestResult, Metrics } from "../research/result.js";

export interface PortfolioSummary extends Metrics {
  readonly name: string;
  readonly simulated?: true;
  readonly note?: string;
  readonly notes?: readonly string[];
}

/** What `--json` prints. */
export interface ComparisonFigures {
  readonly portfolios: readonly PortfolioSummary[];
  readonly benchmark?: Performance & { readonly name: string };
}

/** What `summary.json` holds. */
export interface ComparisonSummary extends ComparisonFigures {
  readonly from: string;
  readonly to: string;
  readonly simulated: boolean;
  readonly parameters: Parameters;
  readonly notes: readonly string[];
}

export function portfolioSummary({
  name,
  metrics,
  simulated,
  note,
  notes,
}: BacktestResult): PortfolioSummary {
  return {
    name,
    ...metrics,
    simulated: simulated || undefined,
    note,
    notes: notes.length > 0 ? notes : undefined,
  };
}

export function comparisonFigures({ portfolios, benchmark }: Comparison): ComparisonFigures {
  return {
    portfolios: portfolios.map(portfolioSummary),
    benchmark: benchmark && { name: benchmark.name, ...benchmark.metrics },
  };
}

export function comparisonSummary(comparison: Comparison): ComparisonSummary {
  const { dates, simulated, notes, portfolios } = comparison;
  const { parameters } = portfolios[0];
  return {
    ...comparisonFigures(comparison),
    from: dates[0],
    to: dates[dates.length - 1],
    simulated,
    parameters,
    notes,
  };
}
