import { InputError } from "../../core/errors.js";
import type { Covariance, Factorisation } from "../covariance/covariance.js";
import { FullCovariance } from "../covariance/full-covariance.js";
import { Cholesky } from "../linalg/cholesky.js";
import { addMultiple, type Matrix, row, zeros } from "../linalg/matrix.js";
import { combinePortfolios, type Portfolio, portfolioReturn } from "../linalg/portfolios.js";
import { rowProducts } from "../linalg/products.js";
import { copyVector } from "../linalg/vector.js";
import { sum } from "../statistics.js";

/** One row of P, and the noise in what is said of it. */
export interface NoisyView extends Portfolio {
  /** How an error message refers to the view. */
  readonly name: string;
  /** Its entry on the diagonal of Ω ÷ τ. A view with no error is certain. */
  readonly error: number;
}

/** A view restates earlier ones if they leave less than this share of its variance. */
const RESTATED = 1e-10;
/** The independent error given to all but certain views that restate each other, as a share of their variance. */
const RESTATEMENT_ERROR = 1e-9;
/** How far certain views may disagree, as a share of the largest surprise plus 1. */
const AGREEMENT = 1e-9;

/** Idzorek's error variance ÷ τ: with it, a lone view moves its portfolio's return `confidence` of the way. */
export function errorForConfidence(confidence: number, variance: number): number {
  return ((1 - confidence) / confidence) * variance;
}

/**
 * The Black-Litterman update (Black and Litterman, 1992). Given views Q on portfolios P, whose errors are independent,
 *
 *     posterior − prior = ΣPᵀ(PΣPᵀ + Ω ÷ τ)⁻¹(Q − P × prior).
 *
 * Views may be redundant. Certain ones that disagree make `shifts` throw.
 */
export class ViewUpdate {
  readonly #covariance: Covariance;
  /** The certain views come first, so that the factorisation meets them exactly. */
  readonly #views: readonly NoisyView[];
  readonly #certain: number;
  /** Where each of those was given. */
  readonly #order: readonly number[];
  /** PΣPᵀ + Ω ÷ τ. */
  readonly #system: Covariance;
  readonly #factor: Factorisation;

  constructor(covariance: Covariance, views: readonly NoisyView[]) {
    const indices = views.map((_, k) => k);
    const certain = indices.filter((k) => views[k].error === 0);
    this.#covariance = covariance;
    this.#certain = certain.length;
    this.#order = certain.concat(indices.filter((k) => views[k].error !== 0));
    this.#views = this.#order.map((k) => views[k]);
    this.#system = covariance.project(this.#views).plus(copyVector(this.#views.map(({ error }) => error)));
    this.#factor = this.#system.factorise(RESTATED);
    if (this.#factor.dependentRows.every((k) => k < certain.length)) return;
    const { variances } = this.#system;
    this.#system = this.#system.plus(
      variances.map((variance, k) => (k < certain.length ? 0 : RESTATEMENT_ERROR * variance)),
    );
    this.#factor = this.#system.factorise(RESTATED);
  }

  /** Pᵀ(PΣPᵀ + Ω ÷ τ)⁻¹ × surprises: the portfolio that the views add to the market's, times the risk aversion. */
  tilt(surprises: Float64Array): Float64Array {
    const stakes = this.#factor.solve(copyVector(this.#order.map((k) => surprises[k])));
    return combinePortfolios(this.#views, stakes, this.#covariance.size);
  }

  /**
   * Posterior − prior, where a surprise is a view's return less the prior's. The update is linear, so it is worked
   * out for each of several parts of the surprises. Certain views need agree only in the sum of the parts.
   */
  shifts(parts: readonly Float64Array[]): Float64Array[] {
    const moves = this.#covariance.batch(() => parts.map((part) => this.#covariance.times(this.tilt(part))));
    const wanted = this.#order.slice(0, this.#certain).map((k) => sum(parts.map((part) => part[k])));
    const tolerance = AGREEMENT * wanted.reduce((most, value) => Math.max(most, 1 + Math.abs(value)), 0);
    for (const [position, value] of wanted.entries()) {
      const reached = sum(moves.map((move) => portfolioReturn(this.#views[position], move)));
      if (Math.abs(reached - value) > tolerance) this.#refuse(this.#views[position]);
    }
    return moves;
  }

  /** Σ − ΣPᵀ(PΣPᵀ + Ω ÷ τ)⁻¹PΣ: the uncertainty that is left about the means, ÷ τ. */
  posteriorCovariance(): Matrix {
    const result = this.#covariance.toMatrix();
    const links = zeros(result.rows, this.#views.length);
    for (let i = 0; i < result.rows; i++) row(links, i).set(this.#returnsGiven(row(result, i)));
    const root =
      this.#factor instanceof Cholesky
        ? this.#factor
        : new FullCovariance(this.#system.toMatrix()).factorise(RESTATED);
    return addMultiple(result, -1, rowProducts(root.solveLowerRows(links)));
  }

  /** Pr. */
  #returnsGiven(returns: Float64Array): Float64Array {
    return copyVector(this.#views.map((view) => portfolioReturn(view, returns)));
  }

  #refuse(view: NoisyView): never {
    const risks = this.#covariance.times(
      combinePortfolios([view], Float64Array.of(1), this.#covariance.size),
    );
    const shares = this.#factor.solve(this.#returnsGiven(risks));
    const others = this.#views.filter((other, k) => other !== view && Math.abs(shares[k]) > 1e-6);
    if (others.length === 0) {
      throw new InputError(
        `A view cannot be met, as its portfolio has no variance: ${view.name}. Remove it.`,
      );
    }
    const names = [...others, view].map(({ name }) => name).join("; ");
    throw new InputError(`Certain views contradict each other: ${names}. Lower the confidence of one.`);
  }
}
