import type { PortfolioContext } from "../../engine/strategy/stages.js";
import { newVector } from "../../math/linalg/vector.js";
import type { SumLimit, WeightLimits } from "../../math/optimise/weight-limits.js";
import { isFeasible } from "./feasibility.js";
import { type Constraint, mergeConstraints } from "./limit.js";

/** The weights of the holdings that cannot be traded today, with any order that is waiting. */
export function haltedWeights({ halted, account }: PortfolioContext): Map<string, number> {
  const weights = new Map<string, number>();
  for (const symbol of halted) {
    const shares = account.quantity(symbol) + account.pending(symbol);
    if (shares !== 0) weights.set(symbol, (shares * account.price(symbol)) / account.equity);
  }
  return weights;
}

/** The symbols that an optimiser gives weights to: those that can be traded, and the halted holdings. */
export function symbolsToWeigh(context: PortfolioContext): readonly string[] {
  const { symbols } = context.slice;
  const halted = [...haltedWeights(context).keys()];
  return halted.length === 0 || symbols.length === 0 ? symbols : [...symbols, ...halted].sort();
}

/**
 * Fixes each halted holding at its weight, in place of its bounds. A limit that those holdings break on their own
 * is eased just enough. If the limits still cannot hold, the holdings get targets, which wait until they trade.
 */
export function holdHalted(
  constraints: readonly Constraint[],
  context: PortfolioContext,
  symbols: readonly string[],
): readonly Constraint[] {
  const weights = haltedWeights(context);
  if (weights.size === 0) return constraints;
  const size = symbols.length;
  const exceptHalted = (bounds: Float64Array, value: (weight: number) => number): Float64Array =>
    bounds.map((bound, i) => (weights.has(symbols[i]) ? value(weights.get(symbols[i]) as number) : bound));
  const fixed: Constraint[] = [
    ...constraints.map(({ low, high, ...rest }) => ({
      ...rest,
      low: low && exceptHalted(low, () => -Infinity),
      high: high && exceptHalted(high, () => Infinity),
    })),
    {
      name: "a halt",
      low: exceptHalted(newVector(size).fill(-Infinity), Number),
      high: exceptHalted(newVector(size).fill(Infinity), Number),
    },
  ];
  const bounds = mergeConstraints(fixed, size);
  if (isFeasible(bounds)) return fixed;
  const eased = fixed.map((constraint) => ({
    ...constraint,
    sums: constraint.sums?.map((sum) => ease(sum, bounds)),
  }));
  context.note("A halted holding could not be brought within the limits until it traded again.");
  return isFeasible(mergeConstraints(eased, size)) ? eased : constraints;
}

/** Raises the limit to the least that the sum can be within the bounds. */
function ease(sum: SumLimit, { low, high }: WeightLimits): SumLimit {
  const { coefficients, isExact } = sum;
  if (!coefficients || isExact) return sum;
  const least = coefficients.reduce(
    (total, size, i) => (size === 0 ? total : total + size * (size > 0 ? low[i] : high[i])),
    0,
  );
  return { ...sum, limit: Math.max(sum.limit, least) };
}
