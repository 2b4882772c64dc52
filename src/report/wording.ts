import { FEWEST_RETURNS } from "../analytics/significance/sharpe-difference.js";
import type { Parameters } from "../engine/strategy/strategy.js";
import type { Comparison } from "../research/compare.js";
import type { DateRange, FailedRun, Rolling, RollingWindow } from "../research/search/results.js";

// What the terminal and the page both say.

export const SIMULATED = "Simulated data: these figures say nothing about real markets.";
export const PLANTED =
  "An effect is planted in the sample market: its posts faintly foresee each company's returns.";

/** Such as "A, B and C". */
export function inWords(names: readonly string[]): string {
  return [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" and ");
}

export function formatRange({ from, to }: DateRange): string {
  return `${from} to ${to}`;
}

export function formatParameters(parameters: Parameters): string {
  return Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");
}

export function windowLabel(window: RollingWindow): string {
  return window.name === undefined ? formatRange(window) : `${window.name} (${formatRange(window)})`;
}

export function untestedSentence(name: string): string {
  return `${name} has no test of significance, which needs a Sharpe ratio over the whole of ${FEWEST_RETURNS} trading days or more.`;
}

export function failureSentence({ parameters, from, to, error }: FailedRun): string {
  const run = [formatParameters(parameters), from && `from ${from} to ${to}`];
  return `The run ${run.filter(Boolean).join(" ")} failed: ${error}`;
}

export function overlapNotes({ windows }: Rolling): string[] {
  const inOrder = windows.toSorted((a, b) => Date.parse(a.from) - Date.parse(b.from));
  const overlap = inOrder.some(({ from }, i) => i > 0 && from <= inOrder[i - 1].to);
  return overlap ? ["The windows overlap, so their wins are not independent evidence."] : [];
}

/** Everything that qualifies a comparison, a line each. A note that portfolios share stands once. */
export function comparisonNotes({ portfolios, notes }: Comparison): string[] {
  const owners = new Map<string, string[]>();
  for (const portfolio of portfolios) {
    for (const note of portfolio.note ? [portfolio.note] : portfolio.notes) {
      owners.set(note, [...(owners.get(note) ?? []), portfolio.name]);
    }
  }
  return [...notes, ...[...owners].map(([note, names]) => `${names.join(", ")}: ${note}`)];
}
