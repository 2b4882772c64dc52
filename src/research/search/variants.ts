import { checkParameters, type Parameters, parseParameter } from "../../engine/strategy.js";
import { InputError } from "../../math/errors.js";
import { createBaselines, createContender } from "../contender.js";
import { faultOf } from "../jobs/job.js";
import type { Lab } from "../jobs/lab.js";
import { type Span, spanOf } from "../span.js";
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

export function variantsOf({ source, settings }: Lab, options: CheckedSearchOptions & GridOptions): Variants {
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
      const contender = createContender(source, given);
      for (const name of contender.asked) asked.add(name);
      const span = spanOf([contender], settings, options);
      if (!latest || span.firstIndex > latest.span.firstIndex) latest = { name: contender.name, given, span };
      const entries = Object.entries(given).map(([name, value]) => [
        name,
        contender.parameters[name] ?? value,
      ]);
      working.set(entries.join("\n"), Object.fromEntries(entries));
    } catch (error) {
      firstError ??= error;
      const typed = Object.entries(given).map(([name, value]) => [name, parseParameter(String(value))]);
      failures.push({ parameters: Object.fromEntries(typed), error: faultOf(error).message });
    }
  }
  if (!latest) throw firstError;
  checkParameters(all[0], [{ asked: [...asked] }]);
  const { name, given } = latest;
  const baselines = options.baselines ? createBaselines(source, given) : [];
  const span = spanOf([createContender(source, given), ...baselines], settings, options);
  const varied = Object.keys(options.grid).filter((parameter) => new Set(options.grid[parameter]).size > 1);
  return { name, parameters: [...working.values()], varied, span, failures };
}
