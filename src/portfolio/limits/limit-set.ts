import type { PortfolioContext } from "../../engine/strategy/stages.js";
import { WEIGHT_TOLERANCE, type WeightLimits } from "../../math/optimise/weight-limits.js";
import { sum } from "../../math/statistics.js";
import { createLimits } from "./create-limits.js";
import { describeConflict, isFeasible, refuseLimits } from "./feasibility.js";
import { holdHalted } from "./halted.js";
import { solveWithFewHoldings } from "./holdings.js";
import { type Constraint, type Limit, type LimitSetting, mergeConstraints } from "./limit.js";
import { type LimitOptions, rangeEnds } from "./options.js";
import { heldWeights, limitTurnover } from "./turnover.js";

/** The limits as they stand at one rebalance. */
interface LimitsToday {
  readonly constraints: readonly Constraint[];
  readonly all: WeightLimits;
  /** Without `maxTurnover`. */
  readonly standing: WeightLimits;
}

/** A portfolio model's limits. */
export class LimitSet {
  /** Whether `maxHoldings` or `minPosition` is set. */
  readonly limitsHoldings: boolean;
  readonly #options: LimitOptions;
  readonly #limits: readonly Limit[];

  constructor(options: LimitOptions) {
    this.limitsHoldings = options.maxHoldings !== undefined || options.minPosition !== undefined;
    this.#options = options;
    this.#limits = createLimits(options);
  }

  /** Throws if no portfolio keeps them. */
  apply(setting: LimitSetting): LimitsToday {
    const { context, symbols } = setting;
    const size = symbols.length;
    const given = this.#limits.flatMap((limit) => limit.constrain(setting));
    const constraints = holdHalted(this.#allowForWarmUp(given, setting), context, symbols);
    const merged = mergeConstraints(constraints, size);
    if (!isFeasible(merged)) throw refuseLimits(context.slice.date, describeConflict(constraints, size));
    const standing = withoutIdleGross(merged);
    const { maxTurnover = Infinity } = this.#options;
    const held = maxTurnover < Infinity && heldWeights(context, symbols);
    if (!held) return { constraints, all: standing, standing };
    const turnover = limitTurnover(maxTurnover, held, constraints, setting);
    const all = { ...standing, sums: [...standing.sums, ...(turnover.sums ?? [])] };
    return { constraints: [...constraints, turnover], all, standing };
  }

  /** Has `find` give the best weights within `limits`, as often as it takes to meet `maxHoldings` and `minPosition`. */
  solve(
    limits: WeightLimits,
    { slice }: PortfolioContext,
    find: (limits: WeightLimits) => Float64Array,
  ): Float64Array {
    const weights = this.limitsHoldings ? solveWithFewHoldings(this.#options, limits, find) : find(limits);
    if (weights) return weights;
    const names = (["maxHoldings", "minPosition"] as const).flatMap((name) =>
      this.#options[name] === undefined ? [] : [`${name} ${this.#options[name]}`],
    );
    throw refuseLimits(slice.date, `none was found that has ${names.join(" and ")} and keeps the others`);
  }

  /** While too few of the universe are ready to fill the portfolio at `maxWeight`, it holds what they can take. */
  #allowForWarmUp(
    constraints: readonly Constraint[],
    { context, symbols }: LimitSetting,
  ): readonly Constraint[] {
    if (context.memberCount <= symbols.length) return constraints;
    const [leastNet] = rangeEnds(this.#options.netExposure ?? 1);
    const room = sum(mergeConstraints(constraints, symbols.length).high);
    const isShortOfSymbols =
      room < leastNet - WEIGHT_TOLERANCE &&
      (room / symbols.length) * context.memberCount >= leastNet - WEIGHT_TOLERANCE;
    if (!isShortOfSymbols) return constraints;
    context.note("too few symbols were trading and warmed up to fill the portfolio, so each got maxWeight");
    return constraints.with(0, { ...constraints[0], sums: [{ limit: room, isExact: true }] });
  }
}

/** Without short positions the gross exposure is the net one, which is simpler for the optimiser. */
function withoutIdleGross(limits: WeightLimits): WeightLimits {
  if (limits.low.some((low) => low < 0)) return limits;
  const [{ limit: mostNet }] = limits.sums;
  const sums = limits.sums.flatMap((sum) =>
    sum.centre ? (sum.limit < mostNet ? [{ limit: sum.limit }] : []) : [sum],
  );
  return { ...limits, sums };
}
