import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import { portfolioVariance } from "../../math/covariance/covariance.js";
import type { Portfolio } from "../../math/linalg/portfolios.js";

/** A score of 1 is a surprise of this many standard deviations over the view's horizon. */
const SCORE_SCALE = 0.1;
const DEFAULT_CONFIDENCE = 0.5;
/** An annual variance below this is a constant price, whose expected return no view can move. */
const LEAST_VARIANCE = 1e-14;
export const NO_LEG = -1;

/** An insight in Black-Litterman's terms. Returns and variances are annual. */
export interface InsightView {
  readonly insight: IssuedInsight;
  /** Positions in the equilibrium's symbols. An absolute view's `short` is `NO_LEG`. */
  readonly long: number;
  readonly short: number;
  /** pΣpᵀ. */
  readonly variance: number;
  /** The view's return less the one that the market implies. */
  readonly surprise: number;
  /** Idzorek's, above 0. The view's error variance is τ × variance × (1 − confidence) ÷ confidence. */
  readonly confidence: number;
}

/** The views among the insights. One with no confidence, no risk, or a leg outside the equilibrium is left out. */
export function toViews(
  insights: readonly IssuedInsight[],
  equilibrium: Equilibrium,
  { riskFreeRate, barsPerYear }: PortfolioSetting,
): InsightView[] {
  const { positions, covariance, prior } = equilibrium;
  const views: InsightView[] = [];
  for (const insight of insights) {
    const long = positions.get(insight.symbol);
    const short = insight.versus === undefined ? NO_LEG : positions.get(insight.versus);
    if (long === undefined || short === undefined) continue;
    const variance = portfolioVariance(covariance, viewLegs({ long, short }));
    const years = insight.horizonBars / barsPerYear;
    const confidence =
      insight.stdev === undefined
        ? (insight.confidence ?? DEFAULT_CONFIDENCE)
        : variance / (variance + insight.stdev ** 2 / years);
    if (variance < LEAST_VARIANCE || confidence === 0) continue;
    const implied = prior[long] + (short === NO_LEG ? riskFreeRate : -prior[short]);
    const surprise =
      insight.score === undefined
        ? (insight.expectedReturn ?? 0) / years - implied
        : insight.score * SCORE_SCALE * Math.sqrt(variance / years);
    views.push({ insight, long, short, variance, surprise, confidence });
  }
  return views;
}

const ONE_LEG = [1];
const TWO_LEGS = [1, -1];

export function viewLegs({ long, short }: Pick<InsightView, "long" | "short">): Portfolio {
  return short === NO_LEG
    ? { assets: [long], weights: ONE_LEG }
    : { assets: [long, short], weights: TWO_LEGS };
}

export function describeView({ insight: { alpha, symbol, versus, date } }: InsightView): string {
  return `${alpha}'s view of ${date} on ${symbol}${versus === undefined ? "" : ` versus ${versus}`}`;
}

/** Scales each surprise by its confidence relative to the highest, so that confidences only rank the views. */
export function scaleByConfidence(views: readonly InsightView[]): InsightView[] {
  const highest = views.reduce((most, { confidence }) => Math.max(most, confidence), 0);
  return views.map((view) =>
    view.confidence === highest ? view : { ...view, surprise: (view.surprise * view.confidence) / highest },
  );
}
