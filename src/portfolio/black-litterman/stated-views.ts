import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import { errorForConfidence, type NoisyView, ViewUpdate } from "../../math/black-litterman/view-update.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { portfolioReturn } from "../../math/linalg/portfolios.js";
import { addVectors, newVector } from "../../math/linalg/vector.js";
import { independentViews } from "./redundancy.js";
import { describeView, type InsightView, toViews, viewLegs } from "./view.js";

/** One alpha's insights, taken at their word. One that ends before the next rebalance counts only for its own bars. */
export function toStatedViews(
  insights: readonly IssuedInsight[],
  equilibrium: Equilibrium,
  setting: PortfolioSetting,
): InsightView[] {
  return independentViews(toViews(insights, equilibrium, setting), equilibrium.symbols.length, true).map(
    (view) => {
      const share = view.insight.horizonBars / setting.holdingBars;
      return share < 1 ? { ...view, surprise: view.surprise * share } : view;
    },
  );
}

/** What an alpha brings to a rebalance: a shift that its record has earned, or views at their stated confidence. */
export interface Contribution {
  readonly shift: Float64Array;
  readonly views: readonly InsightView[];
}

export interface Posterior {
  /** For each contribution, how far it moves the expected returns. Together they give posterior − prior. */
  readonly shifts: readonly Float64Array[];
  /** The covariance of the posterior mean, ÷ τ. */
  readonly uncertainty: () => Matrix;
}

/** Updates the prior, as the earned shifts have already moved it, with the stated views. */
export function applyStatedViews(covariance: Covariance, contributions: readonly Contribution[]): Posterior {
  const { rows, places } = poolViews(
    contributions.flatMap(({ views }) => views),
    covariance.size,
  );
  if (rows.length === 0)
    return { shifts: contributions.map(({ shift }) => shift), uncertainty: () => covariance.toMatrix() };
  const update = new ViewUpdate(covariance, rows);
  let next = 0;
  const surprises = contributions.map(({ shift, views }) => {
    const part = newVector(rows.length).map((_, k) => -portfolioReturn(rows[k], shift));
    for (const view of views) {
      const place = places[next++];
      const { error } = rows[place];
      part[place] +=
        view.surprise * (error === 0 ? 1 : error / errorForConfidence(view.confidence, view.variance));
    }
    return part;
  });
  return {
    shifts: update.shifts(surprises).map((shift, a) => addVectors(shift, contributions[a].shift)),
    uncertainty: () => update.posteriorCovariance(),
  };
}

/**
 * Uncertain views of several alphas on the same subject become one row of P, whose precision is the sum of theirs.
 * That gives the same posterior from a smaller system. `places` has the row of each view.
 */
function poolViews(views: readonly InsightView[], symbols: number): { rows: NoisyView[]; places: number[] } {
  const rows: NoisyView[] = [];
  const bySubject = new Map<number, number>();
  const places = views.map((view) => {
    const error = errorForConfidence(view.confidence, view.variance);
    const subject = view.long + (view.short + 1) * symbols;
    const place = error > 0 ? bySubject.get(subject) : undefined;
    if (place === undefined) {
      if (error > 0) bySubject.set(subject, rows.length);
      return rows.push({ name: describeView(view), ...viewLegs(view), error }) - 1;
    }
    rows[place] = { ...rows[place], error: 1 / (1 / rows[place].error + 1 / error) };
    return place;
  });
  return { rows, places };
}
