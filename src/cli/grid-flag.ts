import { InputError } from "../core/errors.js";
import { checkRunCount, type Grid, MOST_RUNS } from "../research/search/grid.js";
import { splitList } from "./flags.js";

const RANGE = /^(-?\d+(?:\.\d+)?)\.\.(-?\d+(?:\.\d+)?)(?::(\d+(?:\.\d+)?))?$/;

/** Reads `--param` values such as `2,3,4` and `20..250:10`, and refuses an absurd grid before any data is read. */
export function gridFromFlags(param: Readonly<Record<string, string>> | undefined, samples = Infinity): Grid {
  if (param === undefined) throw new InputError("Give the values to try, such as --param states=2,3,4.");
  const axes = Object.entries(param).map(([name, text]) => {
    const values = new Set(splitList(text).flatMap((item) => expand(name, item)));
    if (values.size === 0) throw new InputError(`--param ${name} has no values. Write it as ${name}=2,3,4.`);
    return [name, [...values]] as const;
  });
  checkRunCount(
    Math.min(
      samples,
      axes.reduce((size, [, values]) => size * values.length, 1),
    ),
  );
  return Object.fromEntries(axes);
}

function expand(name: string, item: string): string[] {
  const range = RANGE.exec(item);
  if (!range) return [item];
  const [first, last, step] = [range[1], range[2], range[3] ?? "1"].map(Number);
  const length = Math.floor((last - first) / step + 1e-9) + 1;
  if (!(length >= 1 && length <= MOST_RUNS)) {
    throw new InputError(
      `--param ${name}=${item} must rise, in at most ${MOST_RUNS.toLocaleString("en-GB")} steps. Write it as first..last:step.`,
    );
  }
  return Array.from({ length }, (_, i) => String(Number((first + i * step).toFixed(10))));
}
