import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { count } from "../../core/options.js";
import type { Parameters, ParameterValue } from "../../engine/strategy/strategy.js";
import { Random } from "../../math/random.js";

export type Grid = Readonly<Record<string, readonly ParameterValue[]>>;

export interface GridOptions {
  /** The values to try for each parameter. Those in `param` stay fixed. */
  readonly grid: Grid;
  /** Try only this many combinations, drawn with the run's seed. Default: all. */
  readonly samples?: number;
}

const isValue = (value: unknown): boolean => ["number", "string", "boolean"].includes(typeof value);

export const gridShape = {
  grid: z
    .record(
      z.string(),
      z
        .array(z.custom<ParameterValue>(isValue, "must be a number, a text, true or false"))
        .min(1, "has no values"),
      "must give a list of values for each parameter",
    )
    .refine((grid) => Object.keys(grid).length > 0, "must name a parameter"),
  samples: count().optional(),
};

export const MOST_RUNS = 100_000;

export function checkRunCount(runs: number): void {
  if (runs <= MOST_RUNS) return;
  throw new InputError(
    `That search has ${runs.toLocaleString("en-GB")} runs, and the limit is ${MOST_RUNS.toLocaleString("en-GB")}. ` +
      "Give fewer values, or try a random sample of them with --samples.",
  );
}

/** Every combination, the last parameter changing fastest; or a sample without repeats, of a grid of any size. */
export function combinations({ grid, samples = Infinity }: GridOptions, seed = 0): Parameters[] {
  const axes = Object.entries(grid).map(([name, values]) => ({ name, values: [...new Set(values)] }));
  const size = axes.reduce((product, { values }) => product * values.length, 1);
  checkRunCount(Math.min(size, samples));
  let picks: number[][] = [[]];
  if (size <= samples) {
    for (const { values } of axes)
      picks = picks.flatMap((pick) => values.map((_, index) => [...pick, index]));
  } else {
    const random = new Random("grid", seed);
    const drawn = new Map<string, number[]>();
    while (drawn.size < samples) {
      const pick = axes.map(({ values }) => random.integer(values.length));
      drawn.set(pick.join(), pick);
    }
    picks = [...drawn.values()];
  }
  return picks.map((pick) => Object.fromEntries(axes.map(({ name, values }, i) => [name, values[pick[i]]])));
}
