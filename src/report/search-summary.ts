import { type Cell, formatCsv } from "../data/csv.js";
import type { Parameters } from "../engine/strategy.js";
import type { Rolling, SearchResult, Sweep, WalkForward } from "../research/search/results.js";
import { comparisonSummary, portfolioSummaries } from "./summary.js";

// What `--json` prints and `--out` writes for each kind of search.

/** JSON has no Infinity, which is how a parameter lifts a limit. */
function withPlainParameters<Run extends { readonly parameters: Parameters }>(run: Run): Run {
  const entries = Object.entries(run.parameters).map(([name, value]) => [
    name,
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
  ]);
  return { ...run, parameters: Object.fromEntries(entries) };
}

function failuresOf({ failures }: SearchResult): SearchResult["failures"] {
  return failures.map(withPlainParameters);
}

export function rollingSummary(rolling: Rolling): object {
  const { windows, medians, worst, simulated } = rolling;
  return {
    ...withPlainParameters(rolling),
    windows: windows.map(({ portfolios, significance, ...range }) => ({
      ...range,
      portfolios: portfolioSummaries(portfolios, significance, simulated),
    })),
    medians: medians.map(({ name, metrics }) => ({ name, ...metrics })),
    worst: { name: worst.name, from: worst.from, to: worst.to },
    failures: failuresOf(rolling),
  };
}

export function sweepSummary(sweep: Sweep): object {
  return {
    ...sweep,
    runs: sweep.runs.map(withPlainParameters),
    baselines: portfolioSummaries(sweep.baselines, [], sweep.simulated),
    failures: failuresOf(sweep),
  };
}

export function walkForwardSummary(walk: WalkForward): object {
  const { comparison, ...search } = walk;
  return {
    ...comparisonSummary(comparison),
    parameters: undefined,
    ...search,
    folds: walk.folds.map(withPlainParameters),
    failures: failuresOf(walk),
  };
}

/** A row for each portfolio in each window. */
export function windowsCsv({ windows }: Rolling): string {
  return recordsCsv(
    windows.flatMap(({ name: range, from, to, portfolios }) =>
      portfolios.map(({ name, metrics }) => Object.entries({ range, from, to, portfolio: name, ...metrics })),
    ),
  );
}

export function runsCsv({ runs }: Sweep): string {
  return recordsCsv(
    runs
      .map(withPlainParameters)
      .map(({ parameters, metrics }) => [...Object.entries(parameters), ...Object.entries(metrics)]),
  );
}

export function foldsCsv({ folds }: WalkForward): string {
  const prefixed = (prefix: string, values: object): [string, Cell][] =>
    Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, value]);
  return recordsCsv(
    folds
      .map(withPlainParameters)
      .map(({ train, test, parameters, inSample, outOfSample }) => [
        ...prefixed("train", train),
        ...prefixed("test", test),
        ...Object.entries(parameters),
        ...prefixed("inSample", inSample),
        ...prefixed("outOfSample", outOfSample),
      ]),
  );
}

/** Each record has the same headings in the same order. */
function recordsCsv(records: readonly (readonly (readonly [string, Cell])[])[]): string {
  return formatCsv(
    records[0].map(([heading]) => heading),
    records.map((record) => record.map(([, cell]) => cell)),
  );
}
