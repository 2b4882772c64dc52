import { ViewUpdate } from "../../math/black-litterman/view-update.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { portfolioReturn } from "../../math/linalg/portfolios.js";
import { sum } from "../../math/statistics.js";
import { describeView, type InsightView, NO_LEG, viewLegs } from "./view.js";

export interface Posterior {
  /** For each group of views, how far it moves the expected returns. Together they give posterior − prior. */
  readonly shifts: readonly Float64Array[];
  /** The covariance of the posterior mean, ÷ τ. */
  readonly uncertainty: () => Matrix;
}

/**
 * The Black-Litterman update: posterior − prior = ΣPᵀ(PΣPᵀ + Ω/τ)⁻¹ × surprises. Errors are independent between
 * groups (one for each alpha) and correlated as PΣPᵀ within one. The update is linear in the surprises, so a
 * group's shift is the update with the other groups' surprises set to zero.
 *
 * The usual group has a view on every symbol, all at one confidence c. Its errors are then a multiple of Σ, so it
 * is averaged with the prior at odds c ÷ (1 − c), and only the other groups' views need a system solved.
 */
export function computePosterior(
  covariance: Covariance,
  groups: readonly (readonly InsightView[])[],
): Posterior {
  const odds = groups.map((group) => oddsIfComplete(group, covariance.size));
  const precision = 1 + sum(odds);
  const averaged = groups.map((group, g) => {
    const shift = new Float64Array(covariance.size);
    if (odds[g] > 0) for (const { long, surprise } of group) shift[long] = (odds[g] * surprise) / precision;
    return shift;
  });
  const scaled = (matrix: Matrix): Matrix => ({
    ...matrix,
    data: matrix.data.map((value) => value / precision),
  });

  const others = groups.map((group, g) => (odds[g] > 0 ? [] : group));
  const views = others.flat();
  if (views.length === 0) return { shifts: averaged, uncertainty: () => scaled(covariance.toMatrix()) };
  const owners = others.flatMap((group, g) => group.map(() => g));
  const noisy = views.map((view, k) => {
    const { assets, weights } = viewLegs(view);
    const error = (precision * (1 - view.confidence)) / view.confidence;
    return { name: describeView(view), assets, weights, error, source: owners[k] };
  });
  const update = new ViewUpdate(covariance, noisy);
  const unexplained = averaged.map((shift, g) =>
    Float64Array.from(noisy, (view, k) =>
      view.source === g ? views[k].surprise : -portfolioReturn(view, shift),
    ),
  );
  return {
    shifts: update.shifts(unexplained).map((shift, g) => shift.map((value, i) => value + averaged[g][i])),
    uncertainty: () => scaled(update.posteriorCovariance()),
  };
}

/** c ÷ (1 − c) for a group with an absolute view on every symbol at one confidence c < 1, and otherwise 0. */
function oddsIfComplete(group: readonly InsightView[], symbols: number): number {
  if (group.length !== symbols) return 0;
  const { confidence } = group[0];
  const isUniform = group.every((view) => view.short === NO_LEG && view.confidence === confidence);
  return isUniform && confidence < 1 ? confidence / (1 - confidence) : 0;
}
