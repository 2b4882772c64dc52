import { Cholesky } from "./cholesky.js";
import { InputError } from "./errors.js";
import { dot, type Matrix, row } from "./matrix.js";
import { multiplyVector } from "./products.js";
import { sum } from "./statistics.js";
import { pooledCopy, pooledVector } from "./vector-pool.js";

/** One row of P: the portfolio that a view is about. */
export interface SparseView {
  /** How an error refers to the view. */
  readonly name: string;
  readonly assets: readonly number[];
  readonly weights: readonly number[];
}

export interface ViewModel {
  /** τΣ, n × n. Σ gives the same shifts if Ω is divided by τ too. */
  readonly priorCovariance: Matrix;
  readonly views: readonly SparseView[];
  /** Ω, K × K and possibly singular, or its diagonal. A view with no error is certain. */
  readonly errorCovariance: Matrix | Float64Array;
}

export interface ViewUpdate {
  /** τΣPᵀ(PτΣPᵀ + Ω)⁻¹s: how far the n means move, given each view's return less the prior's. */
  shift(surprises: Float64Array): Float64Array;
  /** The shift due to each of several parts of the surprises. Certain views need agree only in their sum. */
  shifts(parts: readonly Float64Array[]): Float64Array[];
  /** τΣ − τΣPᵀ(PτΣPᵀ + Ω)⁻¹PτΣ: the uncertainty that is left about the means. */
  posteriorCovariance(): Matrix;
}

/** The independent error given to uncertain views that restate each other, as a share of their variance. */
const RESTATEMENT_ERROR = 1e-9;
/** A view restates earlier ones if they leave less than this share of its variance. */
const RESTATED = 1e-10;
/** How far certain views may disagree, as a share of the largest surprise plus 1. */
const AGREEMENT = 1e-9;

/**
 * Conditions normal means on K noisy linear views (Black and Litterman, 1992), with one factorisation.
 *
 * Views may be redundant. Uncertain ones that restate each other and disagree are reconciled by least
 * squares. Certain ones that disagree make `shift` throw.
 */
export function conditionOnViews(model: ViewModel): ViewUpdate {
  const { priorCovariance, views } = model;
  const n = priorCovariance.rows;
  const indices = views.map((_, k) => k);
  const certain = indices.filter((k) => errorBetween(model, k, k) === 0);
  const order = certain.concat(indices.filter((k) => errorBetween(model, k, k) !== 0));
  let factor = factorise(model, order, 0);
  if (factor.dependentRows.some((position) => position >= certain.length)) {
    factor = factorise(model, order, RESTATEMENT_ERROR);
  }
  const inOrder = (value: (view: number) => number): Float64Array => pooledCopy(order.map(value));

  function refuse(view: number): never {
    const shares = factor.solve(inOrder((k) => covarianceBetween(priorCovariance, views[k], views[view])));
    const others = order.filter((k, position) => k !== view && Math.abs(shares[position]) > 1e-6);
    if (others.length === 0) {
      throw new InputError(
        `A view cannot be met, as its portfolio has no variance: ${views[view].name}. Remove it.`,
      );
    }
    const names = [...others, view].map((k) => views[k].name).join("; ");
    throw new InputError(`Certain views contradict each other: ${names}. Lower the confidence of one.`);
  }

  function shiftFrom(surprises: Float64Array): Float64Array {
    const loadings = factor.solve(inOrder((k) => surprises[k]));
    const portfolio = pooledVector(n);
    for (let position = 0; position < order.length; position++) {
      const { assets, weights } = views[order[position]];
      for (let leg = 0; leg < assets.length; leg++)
        portfolio[assets[leg]] += weights[leg] * loadings[position];
    }
    return multiplyVector(priorCovariance, portfolio);
  }

  function shifts(parts: readonly Float64Array[]): Float64Array[] {
    const moves = parts.map(shiftFrom);
    const wanted = certain.map((k) => sum(parts.map((surprises) => surprises[k])));
    const tolerance = AGREEMENT * wanted.reduce((most, value) => Math.max(most, 1 + Math.abs(value)), 0);
    for (const [position, view] of certain.entries()) {
      const reached = sum(moves.map((move) => viewReturn(views[view], move)));
      if (Math.abs(reached - wanted[position]) > tolerance) refuse(view);
    }
    return moves;
  }

  return {
    shift: (surprises) => shifts([surprises])[0],
    shifts,
    posteriorCovariance(): Matrix {
      const explained = Array.from({ length: n }, (_, i) => {
        const covariances = row(priorCovariance, i);
        return factor.solveLower(inOrder((k) => viewReturn(views[k], covariances)));
      });
      const data = priorCovariance.data.slice();
      for (let i = 0; i < n; i++) {
        for (let j = 0; j <= i; j++) {
          data[i * n + j] -= dot(explained[i], explained[j]);
          data[j * n + i] = data[i * n + j];
        }
      }
      return { rows: n, columns: n, data };
    },
  };
}

/** pᵀr: the return of a view's portfolio. */
export function viewReturn({ assets, weights }: SparseView, returns: ArrayLike<number>): number {
  let total = 0;
  for (let leg = 0; leg < assets.length; leg++) total += weights[leg] * returns[assets[leg]];
  return total;
}

/** pᵀΣq: the covariance of two views' portfolios. */
export function covarianceBetween(covariance: Matrix, p: SparseView, q: SparseView): number {
  let total = 0;
  for (let a = 0; a < p.assets.length; a++) {
    const start = p.assets[a] * covariance.columns;
    for (let b = 0; b < q.assets.length; b++) {
      total += p.weights[a] * q.weights[b] * covariance.data[start + q.assets[b]];
    }
  }
  return total;
}

function errorBetween({ errorCovariance }: ViewModel, k: number, l: number): number {
  if (errorCovariance instanceof Float64Array) return k === l ? errorCovariance[k] : 0;
  return errorCovariance.data[k * errorCovariance.columns + l];
}

/** Factorises PτΣPᵀ + Ω with its rows in `order`, raising the diagonal of uncertain views by `extraError`. */
function factorise(model: ViewModel, order: readonly number[], extraError: number): Cholesky {
  const { priorCovariance, views, errorCovariance } = model;
  const { data, columns } = priorCovariance;
  const legView: number[] = [];
  const legAsset: number[] = [];
  const legWeight: number[] = [];
  for (let position = 0; position < order.length; position++) {
    const { assets, weights } = views[order[position]];
    for (let leg = 0; leg < assets.length; leg++) {
      legView.push(position);
      legAsset.push(assets[leg]);
      legWeight.push(weights[leg]);
    }
  }

  const write = (triangle: Float64Array): void => {
    triangle.fill(0);
    for (let position = 0, start = 0, end = 0; position < order.length; start += ++position) {
      const k = order[position];
      const first = end;
      end += views[k].assets.length;
      for (let leg = first; leg < end; leg++) {
        const weight = legWeight[leg];
        const offset = legAsset[leg] * columns;
        for (let other = 0; other < end; other++) {
          triangle[start + legView[other]] += weight * legWeight[other] * data[offset + legAsset[other]];
        }
      }
      if (!(errorCovariance instanceof Float64Array)) {
        const errors = row(errorCovariance, k);
        for (let other = 0; other < position; other++) triangle[start + other] += errors[order[other]];
      }
      const error = errorBetween(model, k, k);
      if (error !== 0) triangle[start + position] = (triangle[start + position] + error) * (1 + extraError);
    }
  };
  return new Cholesky(order.length, write, RESTATED);
}
