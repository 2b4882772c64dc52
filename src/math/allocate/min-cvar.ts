import type { Highs, Model } from "highs";
import { newVector } from "../linalg/vector.js";
import type { WeightLimits } from "../optimise/weight-limits.js";
import { clamp } from "../statistics.js";

/** The solver's tolerances are absolute, and suit returns in percent. */
const PERCENT = 100;
const TOLERANCE = 1e-9;

let loading: Promise<Highs> | undefined;

export function loadHighs(): Promise<Highs> {
  // Its types describe the CommonJS build, in which the loader is one level further down.
  loading ??= import("highs").then((module) => (module.default as unknown as () => Promise<Highs>)());
  return loading;
}

/**
 * The weights within the limits whose mean loss over the worst 1 − `level` of the days is least, by the linear
 * programme of Rockafellar and Uryasev (2000): minimise t + Σ max(loss − t, 0) ÷ the number of days in the tail.
 * Few days matter, so the programme starts with the worst of a guess, and takes in others as they prove to.
 */
export function minCvarWeights(
  highs: Highs,
  returns: readonly Float64Array[],
  level: number,
  limits: WeightLimits,
): Float64Array {
  const size = returns.length;
  const days = returns[0].length;
  const tail = (1 - level) * days;
  return highs.withModel((model) => {
    model.options.set({
      output_flag: false,
      presolve: "off",
      primal_feasibility_tolerance: TOLERANCE,
      dual_feasibility_tolerance: TOLERANCE,
    });
    model.addVars(limits.low, limits.high);
    model.addCol(1, -Infinity, Infinity, { indices: [], values: [] });
    let columns = addSums(model, limits, size + 1);
    const isIncluded = new Uint8Array(days);
    let weights: Float64Array = newVector(size).fill(1 / size);
    for (let threshold = -Infinity; ; ) {
      const losses = newVector(days);
      for (let i = 0; i < size; i++) {
        const [weight, own] = [PERCENT * weights[i], returns[i]];
        if (weight !== 0) for (let day = 0; day < days; day++) losses[day] -= weight * own[day];
      }
      const missing = [...losses.keys()].filter(
        (day) => !isIncluded[day] && losses[day] > threshold + TOLERANCE,
      );
      if (missing.length === 0)
        return weights.map((weight, i) => clamp(weight, limits.low[i], limits.high[i]));
      for (const day of missing.sort((a, b) => losses[b] - losses[a]).slice(0, 2 * Math.ceil(tail) + 4)) {
        isIncluded[day] = 1;
        model.addCol(1 / tail, 0, Infinity, { indices: [], values: [] });
        const indices = new Int32Array(size + 2).map((_, k) => (k <= size ? k : columns));
        const values = newVector(size + 2).map((_, k) => (k < size ? PERCENT * returns[k][day] : 1));
        model.addRow(0, Infinity, { indices, values });
        columns++;
      }
      const { modelStatus } = model.run();
      if (modelStatus !== highs.constants.modelStatus.optimal)
        throw new Error(`The linear programme for minimum CVaR ended with status ${modelStatus}.`);
      const { colValue } = model.getSolution();
      [weights, threshold] = [colValue.slice(0, size), colValue[size]];
    }
  });
}

/** Adds the limits on sums, and returns the new number of columns. A sum of distances takes one more for each asset. */
function addSums(model: Model, { low, sums }: WeightLimits, before: number): number {
  const size = low.length;
  const assets = [...low.keys()];
  const ones = newVector(size).fill(1);
  let columns = before;
  for (const { limit, isExact, coefficients = ones, centre } of sums) {
    const first = centre ? columns : 0;
    if (centre) {
      model.addVars(newVector(size), newVector(size).fill(Infinity));
      for (const i of assets) {
        for (const sign of [1, -1])
          model.addRow(sign * centre[i], Infinity, { indices: [i, first + i], values: [sign, 1] });
      }
      columns += size;
    }
    model.addRow(isExact ? limit : -Infinity, limit, {
      indices: assets.map((i) => first + i),
      values: coefficients,
    });
  }
  return columns;
}
