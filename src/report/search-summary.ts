import type { Rolling, Sweep, WalkForward } from "../research/search/results.js";
import { comparisonSummary, portfolioSummaries } from "./summary.js";

// What `--json` prints and `summary.json` holds for each kind of search.

export function rollingSummary({ conditions: _, ...rolling }: Rolling): object {
  const { windows, medians, worst, simulated } = rolling;
  return {
    ...rolling,
    windows: windows.map(({ portfolios, significance, curves: _curves, ...range }) => ({
      ...range,
      portfolios: portfolioSummaries(portfolios, significance, simulated),
    })),
    medians: medians.map(({ name, metrics }) => ({ name, ...metrics })),
    worst: { name: worst.name, from: worst.from, to: worst.to },
  };
}

export function sweepSummary({ conditions: _, curves: _curves, ...sweep }: Sweep): object {
  return { ...sweep, baselines: portfolioSummaries(sweep.baselines, [], sweep.simulated) };
}

export function walkForwardSummary({
  conditions: _,
  spells: _spells,
  comparison,
  ...search
}: WalkForward): object {
  return { ...comparisonSummary(comparison), parameters: undefined, ...search };
}
