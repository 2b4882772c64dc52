import type { Equilibrium } from "../../market/equilibrium.js";
import type { Factorisation } from "../../math/covariance/covariance.js";
import { dot } from "../../math/linalg/matrix.js";
import { combinePortfolios, type Portfolio } from "../../math/linalg/portfolios.js";
import { type InsightView, viewLegs } from "./view.js";

/** Correlations are scaled by this, so that duplicate columns and short windows still give a finite bet. */
const CORRELATION_KEPT = 0.98;
const REMEMBERED_STRUCTURES = 8;

/** The position that a set of views calls for: (PΣPᵀ)⁻¹ × their surprises, before risk aversion. */
export interface ViewPortfolio {
  /** For each view. */
  readonly stakes: Float64Array;
  /** For each of the equilibrium's symbols. */
  readonly weights: Float64Array;
  /** The return a year that the views expect of it. That is its variance too, and its squared Sharpe ratio. */
  readonly expectedPayoff: number;
  /** How many uncorrelated views these are worth: K² ÷ the sum of their squared correlations. */
  readonly breadth: number;
}

interface Structure {
  readonly portfolios: readonly Portfolio[];
  /** Of the views' covariance with its correlations scaled, ÷ `CORRELATION_KEPT`. */
  readonly factor: Factorisation;
  readonly breadth: number;
}

/** An alpha mostly repeats its subjects, and alphas share them, so the factorisations are kept. */
const structures = new WeakMap<Equilibrium, Map<string, Structure>>();

export function buildViewPortfolio(views: readonly InsightView[], equilibrium: Equilibrium): ViewPortfolio {
  const known = structures.get(equilibrium) ?? new Map<string, Structure>();
  structures.set(equilibrium, known);
  const key = views.map(({ long, short }) => long + (short + 1) * equilibrium.symbols.length).join();
  const structure = known.get(key) ?? factoriseViews(views, equilibrium);
  if (known.size >= REMEMBERED_STRUCTURES) known.clear();
  known.set(key, structure);

  const surprises = new Float64Array(views.map(({ surprise }) => surprise));
  const stakes = structure.factor.solve(surprises.map((surprise) => surprise / CORRELATION_KEPT));
  const weights = combinePortfolios(structure.portfolios, stakes, equilibrium.symbols.length);
  return { stakes, weights, expectedPayoff: dot(stakes, surprises), breadth: structure.breadth };
}

function factoriseViews(views: readonly InsightView[], { covariance }: Equilibrium): Structure {
  const portfolios = views.map(viewLegs);
  const risk = covariance.project(portfolios);
  const factor = risk
    .plus(risk.variances.map((variance) => variance / CORRELATION_KEPT - variance))
    .factorise();
  return { portfolios, factor, breadth: risk.size ** 2 / risk.squaredCorrelations() };
}
