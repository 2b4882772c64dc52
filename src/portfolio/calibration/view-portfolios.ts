import type { Equilibrium } from "../../market/equilibrium.js";
import { errorForConfidence, ViewUpdate } from "../../math/black-litterman/view-update.js";
import { dot } from "../../math/linalg/matrix.js";
import { addScaled, newVector, scaleVector } from "../../math/linalg/vector.js";
import { type InsightView, NO_LEG, viewLegs } from "../black-litterman/view.js";

/** The confidence at which views are turned into a portfolio. It sets the portfolio's shape, and the record its size. */
const SHAPING_CONFIDENCE = 0.3;
/** What is left of a quantity after its parts have cancelled is rounding, if it is below this share of the parts. */
const ROUNDING = 1e-16;
const REMEMBERED_STRUCTURES = 8;

/** A long-short portfolio that some views call for. */
export interface ViewPortfolio {
  /** For each of the equilibrium's symbols. */
  readonly weights: Float64Array;
  /** Σ × weights: the change in expected returns at which holding it is optimal. */
  readonly shift: Float64Array;
  /** Annual. */
  readonly variance: number;
  /** The mean square of the views behind it, in units of their risk. Its running mean is the alpha's scale. */
  readonly meanSquare: number;
}

/** Views of one horizon, split into two portfolios that are uncorrelated. Either may be missing. */
export interface SplitViews {
  /** Which symbols will beat which. It has no exposure to the market. */
  readonly selection?: ViewPortfolio;
  /** What the views have in common, as a position in the market portfolio. */
  readonly timing?: ViewPortfolio;
  /** How many uncorrelated views these are worth: K² ÷ the sum of their squared correlations. */
  readonly breadth: number;
}

interface Structure {
  readonly views: readonly InsightView[];
  readonly update: ViewUpdate;
  readonly breadth: number;
}

/** An alpha mostly repeats its subjects, and alphas share them, so the factorisations are kept. */
const structures = new WeakMap<Equilibrium, Structure[]>();

function findStructure(views: readonly InsightView[], equilibrium: Equilibrium): Structure {
  const known = structures.get(equilibrium) ?? [];
  const isAlike = (others: readonly InsightView[]): boolean =>
    others.length === views.length &&
    others.every(({ long, short }, k) => long === views[k].long && short === views[k].short);
  const found = known.find((structure) => isAlike(structure.views));
  if (found) return found;
  const { covariance } = equilibrium;
  const noisy = views.map((view) => {
    const { assets, weights } = viewLegs(view);
    return { name: "a view", assets, weights, error: errorForConfidence(SHAPING_CONFIDENCE, view.variance) };
  });
  const breadth = views.length ** 2 / covariance.project(noisy).squaredCorrelations();
  const structure = { views, update: new ViewUpdate(covariance, noisy), breadth };
  structures.set(equilibrium, [structure, ...known.slice(0, REMEMBERED_STRUCTURES - 1)]);
  return structure;
}

/** The views must be independent of each other, and all last `years`. */
export function splitViews(
  views: readonly InsightView[],
  equilibrium: Equilibrium,
  years: number,
): SplitViews {
  const { covariance, market, symbols } = equilibrium;
  // A view's score is its surprise over the horizon, in standard deviations. A symbol with no view scores 0.
  const surprises = newVector(views.length);
  // What a score of 1 on every symbol would add to each surprise. It cancels in a view of one symbol against another.
  const commonUnits = newVector(views.length);
  let commonScore = 0;
  let squares = 0;
  for (let k = 0; k < views.length; k++) {
    const { surprise, variance, short } = views[k];
    const unit = Math.sqrt(variance / years);
    surprises[k] = surprise;
    squares += (surprise / unit) ** 2;
    if (short !== NO_LEG) continue;
    commonUnits[k] = unit;
    commonScore += surprise / unit / symbols.length;
  }
  const { update, breadth } = findStructure(views, equilibrium);
  const marketRisks = covariance.times(market.weights);
  const marketVariance = dot(market.weights, marketRisks);
  if (!(squares > 0 && marketVariance > 0)) return { breadth };

  const tilt = update.tilt(addScaled(surprises, -commonScore, commonUnits));
  const weights = addScaled(tilt, -dot(tilt, marketRisks) / marketVariance, market.weights);
  const shift = covariance.times(weights);
  const variance = dot(weights, shift);
  const degreesOfFreedom = Math.max(Math.min(views.length, symbols.length - 1), 1);
  const selection = { weights, shift, variance, meanSquare: (variance * years) / degreesOfFreedom };

  const size = commonScore / Math.sqrt(marketVariance * years);
  const timing = {
    weights: scaleVector(market.weights, size),
    shift: scaleVector(marketRisks, size),
    variance: size ** 2 * marketVariance,
    // Measured against the whole of the views, so that a mean score near zero is not blown up into a call.
    meanSquare: squares / views.length,
  };
  return {
    selection: variance * years > ROUNDING * squares ? selection : undefined,
    timing: commonScore ** 2 > ROUNDING * timing.meanSquare ? timing : undefined,
    breadth,
  };
}
