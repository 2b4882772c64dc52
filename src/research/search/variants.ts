import { InputError } from "../../core/errors.js";
import { checkParameters, type Parameters, parseParameter } from "../../engine/strategy/strategy.js";
import { toFault } from "../jobs/job.js";
import type { SearchSetup } from "../jobs/search-setup.js";
import { prepareBaselines, prepareStrategy } from "../prepared-strategy.js";
import { findSpan, type Span } from "../span.js";
import { combinations, type GridOptions } from "./grid.js";
import type { CheckedSearchOptions } from "./options.js";
import type { FailedRun } from "./results.js";

/** The combinations of a grid that can run, and the days on which all of them can. */
interface Variants {
  readonly name: string;
  /** As the strategy converts them. */
  readonly parameters: readonly Parameters[];
  readonly varied: readonly string[];
  readonly span: Span;
  /** The combinations that the strategy refuses, or whose warm-up the data cannot give. */
  readonly failures: readonly FailedRun[];
}

export function listVariants(
  { source, settings }: SearchSetup,
  options: CheckedSearchOptions & GridOptions,
): Variants {
  const twice = Object.keys(options.grid).find((name) => Object.hasOwn(options.param, name));
  if (twice !== undefined) throw new InputError(`The parameter ${twice} is both fixed and in the grid.`);
  const all = combinations(options, options.seed).map((values) => ({ ...values, ...options.param }));
  const working = new Map<string, Parameters>();
  const asked = new Set<string>();
  const failures: FailedRun[] = [];
  let firstError: unknown;
  let latest: { name: string; given: Parameters; span: Span } | undefined;
  for (const given of all) {
    try {
      const prepared = prepareStrategy(source, given);
      for (const name of prepared.asked) asked.add(name);
      const span = findSpan([prepared], settings, options);
      if (!latest || span.firstIndex > latest.span.firstIndex) latest = { name: prepared.name, given, span };
      const entries = Object.entries(given).map(([name, value]) => [
        name,
        prepared.parameters[name] ?? value,
      ]);
      working.set(entries.join("\n"), Object.fromEntries(entries));
    } catch (error) {
      firstError ??= error;
      const typed = Object.entries(given).map(([name, value]) => [name, parseParameter(String(value))]);
      failures.push({ parameters: Object.fromEntries(typed), error: toFault(error).message });
    }
  }
  if (!latest) throw firstError;
  checkParameters(all[0], [{ asked: [...asked] }]);
  const { name, given } = latest;
  const baselines = options.baselines ? prepareBaselines(source, given) : [];
  const span = findSpan([prepareStrategy(source, given), ...baselines], settings, options);
  const varied = Object.keys(options.grid).filter((parameter) => new Set(options.grid[parameter]).size > 1);
  return { name, parameters: [...working.values()], varied, span, failures };
}
