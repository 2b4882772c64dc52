import { InputError } from "../../core/errors.js";
import type { Covariance, Factorisation } from "../covariance/covariance.js";
import { FullCovariance } from "../covariance/full-covariance.js";
import { Cholesky } from "../linalg/cholesky.js";
import { addMultiple, type Matrix, row, zeros } from "../linalg/matrix.js";
import { combinePortfolios, portfolioReturn } from "../linalg/portfolios.js";
import { rowProducts } from "../linalg/products.js";
import { copyVector } from "../linalg/vector.js";
import { sum } from "../statistics.js";
import { iterativeSolver, type NoisyView, RESTATED, viewSystem } from "./view-system.js";

/** The independent error given to uncertain views that restate each other, as a share of their variance. */
const RESTATEMENT_ERROR = 1e-9;
/** How far certain views may disagree, as a share of the largest surprise plus 1. */
const AGREEMENT = 1e-9;

/**
 * Conditions normal means of covariance τΣ on K noisy linear views (Black and Litterman, 1992). Σ gives the same
 * shifts if Ω is divided by τ too.
 *
 * Views may be redundant. Uncertain ones that restate each other and disagree are reconciled by least
 * squares. Certain ones that disagree make `shifts` throw.
 */
export class ViewUpdate {
  readonly #prior: Covariance;
  /** The certain views first. */
  readonly #views: readonly NoisyView[];
  readonly #certain: number;
  /** Where each of those was given. */
  readonly #order: readonly number[];
  readonly #iterate: ReturnType<typeof iterativeSolver>;
  #factorised: { readonly system: Covariance; readonly factor: Factorisation } | undefined;

  constructor(prior: Covariance, views: readonly NoisyView[]) {
    const indices = views.map((_, k) => k);
    const certain = indices.filter((k) => views[k].error === 0);
    this.#prior = prior;
    this.#certain = certain.length;
    this.#order = certain.concat(indices.filter((k) => views[k].error !== 0));
    this.#views = this.#order.map((k) => views[k]);
    this.#iterate = iterativeSolver(prior, this.#views);
  }

  /**
   * τΣPᵀ(PτΣPᵀ + Ω)⁻¹s: how far the n means move, given each view's return less the prior's. It is worked out for
   * each of several parts of those surprises. Certain views need agree only in their sum.
   */
  shifts(parts: readonly Float64Array[]): Float64Array[] {
    const moves = this.#prior.batch(() => parts.map((part) => this.#shift(part)));
    const wanted = this.#order.slice(0, this.#certain).map((k) => sum(parts.map((part) => part[k])));
    const tolerance = AGREEMENT * wanted.reduce((most, value) => Math.max(most, 1 + Math.abs(value)), 0);
    for (const [position, value] of wanted.entries()) {
      const reached = sum(moves.map((move) => portfolioReturn(this.#views[position], move)));
      if (Math.abs(reached - value) > tolerance) this.#refuse(this.#views[position]);
    }
    return moves;
  }

  /** τΣ − τΣPᵀ(PτΣPᵀ + Ω)⁻¹PτΣ: the uncertainty that is left about the means. */
  posteriorCovariance(): Matrix {
    const result = this.#prior.toMatrix();
    const links = zeros(result.rows, this.#views.length);
    for (let i = 0; i < result.rows; i++) row(links, i).set(this.#returnsGiven(row(result, i)));
    const { system, factor } = this.#factorise();
    const root =
      factor instanceof Cholesky ? factor : new FullCovariance(system.toMatrix()).factorise(RESTATED);
    return addMultiple(result, -1, rowProducts(root.solveLowerRows(links)));
  }

  #shift(part: Float64Array): Float64Array {
    const surprises = copyVector(this.#order.map((k) => part[k]));
    const stakes = this.#iterate?.(surprises) ?? this.#factorise().factor.solve(surprises);
    return this.#prior.times(combinePortfolios(this.#views, stakes, this.#prior.size));
  }

  #factorise(): { readonly system: Covariance; readonly factor: Factorisation } {
    if (this.#factorised) return this.#factorised;
    let system = viewSystem(this.#prior, this.#views);
    let factor = system.factorise(RESTATED);
    if (factor.dependentRows.some((position) => position >= this.#certain)) {
      system = system.plus(
        system.variances.map((variance, k) => (k < this.#certain ? 0 : RESTATEMENT_ERROR * variance)),
      );
      factor = system.factorise(RESTATED);
    }
    this.#factorised = { system, factor };
    return this.#factorised;
  }

  /** Pr. */
  #returnsGiven(returns: Float64Array): Float64Array {
    return copyVector(this.#views.map((view) => portfolioReturn(view, returns)));
  }

  #refuse(view: NoisyView): never {
    const risks = this.#prior.times(combinePortfolios([view], Float64Array.of(1), this.#prior.size));
    const shares = this.#factorise().factor.solve(this.#returnsGiven(risks));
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
