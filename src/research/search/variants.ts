import { InputError } from "../../core/errors.js";
import { checkParameters, type Parameters, parseParameter } from "../../engine/strategy/strategy.js";
import { toFault } from "../jobs/job.js";
import type { SearchSetup } from "../jobs/search-setup.js";
import { fitCalendar, type Plan, planRun } from "../plan.js";
import { type PreparedStrategy, prepareBaselines, prepareStrategy } from "../prepared-strategy.js";
import { findSpan } from "../span.js";
import { combinations, type GridOptions } from "./grid.js";
import type { CheckedSearchOptions } from "./options.js";
import type { FailedRun } from "./results.js";
import { toDateRange } from "./windows.js";

/** The combinations of a grid that can run, and the days on which all of them can. */
interface Variants extends Plan {
  readonly name: string;
  /** As the strategy converts them. */
  readonly parameters: readonly Parameters[];
  readonly varied: readonly string[];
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
  const runnable = new Map<string, Parameters>();
  const asked = new Set<string>();
  const failures: FailedRun[] = [];
  let firstError: unknown;
  const universes = new Map<string | undefined, PreparedStrategy>();
  let latest: { name: string; given: Parameters; from: string } | undefined;
  for (const given of all) {
    try {
      const prepared = prepareStrategy(source, given);
      for (const name of prepared.asked) asked.add(name);
      const own = fitCalendar([prepared], settings);
      const { from } = toDateRange(own.market, findSpan([prepared], own, options));
      if (!latest || from > latest.from) latest = { name: prepared.name, given, from };
      universes.set(prepared.stages.symbols?.join(), prepared);
      const entries = Object.entries(given).map(([name, value]) => [
        name,
        prepared.parameters[name] ?? value,
      ]);
      runnable.set(entries.join("\n"), Object.fromEntries(entries));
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
  const plan = planRun(
    [prepareStrategy(source, given), ...baselines, ...universes.values()],
    settings,
    options,
  );
  const varied = Object.keys(options.grid).filter((parameter) => new Set(options.grid[parameter]).size > 1);
  return { name, parameters: [...runnable.values()], varied, ...plan, failures };
}
