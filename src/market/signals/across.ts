import { InputError } from "../../core/errors.js";
import type { Market } from "../../data/market.js";
import { dot } from "../../math/linalg/matrix.js";
import { rankValues, sortValues } from "../../math/ranks/ranks.js";
import { clamp, deviation, mean, quantile } from "../../math/statistics.js";
import { SectorTracker } from "../sectors.js";
import { defineExpression, type Expression } from "./expression.js";
import { PURE, UNKNOWN } from "./units.js";

// The steps that compare the symbols of a day's universe.

/** The members whose inputs are all known, with one packed column for each input. */
interface CrossSection {
  readonly columns: readonly Float64Array[];
  readonly ids: Int32Array;
  readonly index: number;
}

/** Changes the first column in place. */
type Transform = (values: Float64Array, section: CrossSection) => void;

/** A remainder this small beside what it came from is rounding. */
const NEGLIGIBLE = 1e-12;

function across(
  name: string,
  inputs: readonly Expression[],
  prepare: (market: Market) => Transform,
  unit = UNKNOWN,
): Expression {
  return defineExpression({
    name,
    inputs,
    unit,
    isAcross: true,
    start(market) {
      const transform = prepare(market);
      const { length } = market.symbols;
      const ids = new Int32Array(length);
      const packed = inputs.map(() => new Float64Array(length));
      return {
        update(output, given, { members, index }): void {
          let count = 0;
          for (const id of members) {
            let input = 0;
            for (; input < given.length && !Number.isNaN(given[input][id]); input++) {
              packed[input][count] = given[input][id];
            }
            if (input === given.length) ids[count++] = id;
          }
          output.fill(Number.NaN);
          if (count === 0) return;
          const columns = packed.map((column) => column.subarray(0, count));
          transform(columns[0], { columns, ids, index });
          for (let i = 0; i < count; i++) output[ids[i]] = columns[0][i];
        },
      };
    },
  });
}

export function rank(input: Expression): Expression {
  return across("rank", [input], () => (values) => void rankValues(values, values), PURE);
}

export function average(input: Expression): Expression {
  return across("mean", [input], () => (values) => void values.fill(mean(values)));
}

/** Takes each group's mean from its values. The first value is the origin, so that equal values leave exactly 0. */
export function demean(values: Float64Array, groups?: Int32Array, groupCount = 1): void {
  const [origins, sums, counts] = [0, 1, 2].map(() => new Float64Array(groupCount));
  for (let i = 0; i < values.length; i++) {
    const group = groups ? groups[i] : 0;
    if (counts[group]++ === 0) origins[group] = values[i];
    values[i] -= origins[group];
    sums[group] += values[i];
  }
  for (let i = 0; i < values.length; i++) {
    const group = groups ? groups[i] : 0;
    values[i] -= sums[group] / counts[group];
  }
}

export function zScore(input: Expression): Expression {
  const standardise: Transform = (values) => {
    demean(values);
    const scale = deviation(values) || 1;
    for (let i = 0; i < values.length; i++) values[i] /= scale;
  };
  return across("zScore", [input], () => standardise, PURE);
}

export function winsorise(input: Expression, share: number): Expression {
  return across(`winsorise ${share}`, [input], () => (values) => {
    const { sorted } = sortValues(values);
    const [lowest, highest] = [quantile(sorted, share), quantile(sorted, 1 - share)];
    for (let i = 0; i < values.length; i++) values[i] = clamp(values[i], lowest, highest);
  });
}

/** True for the `count` lowest. Ties go to the first by name. */
export function bottom(input: Expression, count: number): Expression {
  const mark: Transform = (values) => {
    const { order } = sortValues(values);
    for (let place = 0; place < values.length; place++) values[order[place]] = place < count ? 1 : 0;
  };
  return across(`bottom ${count}`, [input], () => mark, PURE);
}

/** Turns the first column into its residual on the others, by Gram-Schmidt. All must have had their means taken out. */
export function removeExposures(columns: readonly Float64Array[]): void {
  const sizes = columns.map((column) => dot(column, column));
  for (let last = columns.length - 1; last >= 0; last--) {
    const exposure = columns[last];
    const size = dot(exposure, exposure);
    if (size <= NEGLIGIBLE ** 2 * sizes[last]) {
      exposure.fill(0);
      continue;
    }
    for (const column of columns.slice(0, last)) {
      const slope = dot(column, exposure) / size;
      for (let i = 0; i < column.length; i++) column[i] -= slope * exposure[i];
    }
  }
}

/** The residual of a regression on the `exposures` and a constant, or with `bySector` a constant for each sector. */
export function neutralise(
  input: Expression,
  exposures: readonly Expression[],
  bySector: boolean,
): Expression {
  return across(`neutralise ${bySector}`, [input, ...exposures], (market) => {
    const tracker = bySector ? new SectorTracker(market) : undefined;
    if (tracker?.names.length === 1) {
      throw new InputError(
        'neutralise("sector") needs sectors, and the data has none. They come from securities.csv.',
      );
    }
    return (values, { columns, ids, index }) => {
      const sectors = tracker?.on(market.days[index]);
      const groups = sectors && ids.subarray(0, values.length).map((id) => sectors[id]);
      for (const column of columns) demean(column, groups, tracker?.names.length);
      removeExposures(columns);
    };
  });
}
