import { InputError } from "../../core/errors.js";
import { dot } from "../../math/linalg/matrix.js";
import { newVector } from "../../math/linalg/vector.js";
import { type Constraint, type Limit, type LimitSetting, sumBetween } from "./limit.js";
import { type Range, rangeEnds } from "./options.js";

function describeRange(range: Range): string {
  return typeof range === "number" ? String(range) : range.join(" to ");
}

/** The sum of the weights. Cash is the asset that makes up the rest. */
export class NetExposureLimit implements Limit {
  readonly #range: Range;

  constructor(range: Range) {
    this.#range = range;
  }

  constrain({ symbols, context: { account } }: LimitSetting): Constraint[] {
    const [, most] = rangeEnds(this.#range);
    if (most > 1 && !account.canBorrow) {
      throw new InputError(`A netExposure of ${most} needs borrowed cash. Run with --leverage ${most}.`);
    }
    const sums = sumBetween(newVector(symbols.length).fill(1), ...rangeEnds(this.#range));
    return [{ name: `netExposure ${describeRange(this.#range)}`, sums }];
  }
}

/** The sum of the long and short positions. Without a limit of the user's, it is the account's. */
export class GrossExposureLimit implements Limit {
  readonly #most: number | undefined;

  constructor(most: number | undefined) {
    this.#most = most;
  }

  constrain({ symbols, context: { account } }: LimitSetting): Constraint[] {
    const isOwn = this.#most !== undefined && this.#most < Infinity;
    const limit = isOwn ? this.#most : account.maxGross;
    return [
      {
        name: isOwn ? `maxGross ${limit}` : `the account's gross exposure of ${limit}`,
        sums: [{ limit, centre: newVector(symbols.length) }],
      },
    ];
  }
}

export class BetaLimit implements Limit {
  readonly #range: Range;

  constructor(range: Range) {
    this.#range = range;
  }

  constrain({ covariance, marketWeights }: LimitSetting): Constraint[] {
    const risks = covariance.times(marketWeights());
    const variance = dot(risks, marketWeights());
    const betas = risks.map((risk) => (variance > 0 ? risk / variance : 0));
    return [
      { name: `beta ${describeRange(this.#range)}`, sums: sumBetween(betas, ...rangeEnds(this.#range)) },
    ];
  }
}
