import { type Matrix, zeros } from "../../math/matrix.js";
import { conditionOnViews } from "../../math/view-update.js";
import { covarianceOf, NO_LEG, nameOf, type View } from "./view.js";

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
 */
export function posteriorOf(covariance: Matrix, groups: readonly (readonly View[])[]): Posterior {
  const views = groups.flat();
  if (views.length === 0) {
    return { shifts: groups.map(() => new Float64Array(covariance.rows)), uncertainty: () => covariance };
  }
  const errors = zeros(views.length, views.length);
  const doubts = new Float64Array(views.map(({ confidence }) => Math.sqrt((1 - confidence) / confidence)));
  const surprises: Float64Array[] = [];
  let start = 0;
  for (const group of groups) {
    const end = start + group.length;
    const own = new Float64Array(views.length);
    for (let i = start; i < end; i++) {
      own[i] = views[i].surprise;
      for (let j = start; j < end; j++) {
        errors.data[i * views.length + j] =
          doubts[i] * doubts[j] * covarianceOf(covariance, views[i], views[j]);
      }
    }
    surprises.push(own);
    start = end;
  }
  const update = conditionOnViews({
    priorCovariance: covariance,
    errorCovariance: errors,
    views: views.map((view) => ({
      name: nameOf(view),
      ...(view.short === NO_LEG
        ? { assets: [view.long], weights: [1] }
        : { assets: [view.long, view.short], weights: [1, -1] }),
    })),
  });
  return {
    shifts: update.shifts(surprises),
    uncertainty: () => update.posteriorCovariance(),
  };
}
