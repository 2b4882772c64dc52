import { Cholesky } from "../linalg/cholesky.js";
import { type Matrix, transpose, zeros } from "../linalg/matrix.js";
import { smallMatrices } from "../linalg/small-matrices.js";
import { newVector } from "../linalg/vector.js";
import { type Linalg, type Placed, withLinalg } from "../linalg/workspace.js";
import { Random } from "../random.js";
import { clamp, sum } from "../statistics.js";
import { FactorCovariance } from "./factor-covariance.js";

const MOST_FACTORS = 20;
const ASSETS_PER_FACTOR = 3;
/** The factors are never taken to explain more of an asset's variance than this. */
const LARGEST_COMMON_SHARE = 0.98;
/** The share of each variance that comes from the recent returns. The rest comes from the whole window. */
const RECENT_SHARE = 0.5;
/** Steps of subspace iteration from a random start. A start from the previous estimate needs only one. */
const COLD_STEPS = 8;

export interface FactorEstimate {
  readonly covariance: FactorCovariance;
  /** Each asset's loadings on the factors of the correlations, from which the next estimate can start. */
  readonly basis: Matrix;
}

export interface FactorOptions {
  /** The age at which a return counts half in the recent volatility. */
  readonly halfLifeBars: number;
  readonly scale: number;
  /** An earlier `basis`, with a row for each of today's assets. A new asset's row is zero. */
  readonly start?: Matrix;
}

function factorCount(assets: number, bars: number): number {
  return clamp(Math.floor(Math.min(assets, bars / 3) / ASSETS_PER_FACTOR), 1, MOST_FACTORS);
}

/**
 * A statistical factor model: the leading principal components of the correlations, specific risk for the rest, and
 * volatilities that follow recent returns. The windows all end on the same day, and a young asset's may be shorter.
 */
export function estimateFactors(returns: readonly Float64Array[], options: FactorOptions): FactorEstimate {
  const bars = returns.reduce((longest, { length }) => Math.max(longest, length), 0);
  const count = factorCount(returns.length, bars);
  return withLinalg((kernels) => {
    const { days, variances } = standardise(kernels, returns, bars, options.halfLifeBars);
    const isWarm = options.start?.columns === count;
    let basis = isWarm ? options.start : project(kernels, days, randomPaths(count, days.columns));
    for (let step = isWarm ? COLD_STEPS - 1 : 0; step < COLD_STEPS; step++) {
      basis = project(kernels, days, transpose(kernels.product(days, transpose(basis), true)));
    }
    const loadings = kernels.product(kernels.placeMatrix(basis), principalAxes(kernels, basis));
    const own = newVector(returns.length);
    for (let i = 0; i < returns.length; i++) {
      const entries = loadings.data.subarray(i * count, (i + 1) * count);
      // The days before a young asset's first are zeros, which understate its correlations by this much.
      const correction = bars / returns[i].length;
      let explained = 0;
      for (let j = 0; j < count; j++) explained += entries[j] * entries[j];
      const common = Math.min(explained * correction, LARGEST_COMMON_SHARE);
      const variance = options.scale * variances[i];
      const size = explained > 0 ? Math.sqrt((variance * common) / explained) : 0;
      for (let j = 0; j < count; j++) entries[j] *= size;
      own[i] = variance * (1 - common);
    }
    return { covariance: FactorCovariance.from(kernels, kernels.placeMatrix(loadings), own), basis };
  });
}

/** Places each window, less its mean and scaled to length 1, as a row. It also forecasts each variance. */
function standardise(
  kernels: Linalg,
  returns: readonly Float64Array[],
  bars: number,
  halfLifeBars: number,
): { days: Placed; variances: Float64Array } {
  const at = kernels.allocate(8 * returns.length * bars);
  const decay = 0.5 ** (1 / halfLifeBars);
  const weightsAt = kernels.copyIn(newVector(bars).map((_, day) => decay ** (bars - 1 - day)));
  const memory = kernels.f64(at, returns.length * bars);
  const variances = newVector(returns.length);
  returns.forEach((window, i) => {
    const { length } = window;
    const first = (i + 1) * bars - length;
    memory.fill(0, i * bars, first).set(window, first);
    const squares = kernels.run.subtractMean(at + 8 * first, length);
    const recent = kernels.run.weightedSquares(at + 8 * first, weightsAt + 8 * (bars - length), length);
    variances[i] =
      (RECENT_SHARE * recent * (1 - decay)) / (1 - decay ** length) +
      ((1 - RECENT_SHARE) * squares) / (length - 1);
    kernels.run.scale(at + 8 * first, length, squares > 0 ? 1 / Math.sqrt(squares) : 0);
  });
  return { days: { at, rows: returns.length, columns: bars }, variances };
}

function randomPaths(count: number, bars: number): Matrix {
  const random = new Random("factors");
  return { rows: count, columns: bars, data: new Float64Array(count * bars).map(() => random.normal()) };
}

/** Each asset's loadings on the factors' paths, once those have been made orthonormal. */
function project(kernels: Linalg, days: Placed, paths: Matrix): Matrix {
  const overlaps = new Cholesky(
    kernels,
    kernels.rowProducts(kernels.placeMatrix(paths)),
    newVector(paths.rows),
  );
  return overlaps.solveLowerRows(kernels.product(days, paths));
}

/**
 * A row for each principal axis of the loadings. Part of each eigenvalue is specific risk that the component has
 * picked up, so each axis is shortened to leave out the mean of the other eigenvalues (Tipping and Bishop, 1999).
 */
function principalAxes(kernels: Linalg, basis: Matrix): Matrix {
  const { EigenvalueDecomposition, Matrix: Small } = smallMatrices();
  const count = basis.columns;
  const products = kernels.copyOut(kernels.columnProducts(kernels.placeMatrix(basis)), count * count);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    Small.from1DArray(count, count, products),
    {
      assumeSymmetric: true,
    },
  );
  const noise = (basis.rows - sum(realEigenvalues)) / Math.max(basis.rows - count, 1);
  const axes = zeros(count, count);
  realEigenvalues.forEach((eigenvalue, axis) => {
    const length = eigenvalue > Math.max(noise, 0) ? Math.sqrt(1 - noise / eigenvalue) : 0;
    for (let j = 0; j < count; j++) axes.data[axis * count + j] = length * eigenvectorMatrix.get(j, axis);
  });
  return axes;
}
