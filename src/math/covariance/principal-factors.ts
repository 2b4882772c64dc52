import { Cholesky } from "../linalg/cholesky.js";
import { identity, type Matrix, transpose, zeros } from "../linalg/matrix.js";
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

interface FactorEstimate {
  readonly covariance: FactorCovariance;
  /** Each asset's loadings on the factors of the correlations, from which the next estimate can start. */
  readonly basis: Matrix;
}

interface FactorOptions {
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
    let basis = isWarm
      ? kernels.placeMatrix(options.start)
      : project(kernels, days, kernels.placeMatrix(randomPaths(count, bars)));
    for (let step = 0; step < (isWarm ? 1 : COLD_STEPS); step++) {
      basis = project(kernels, days, kernels.product(days, basis, true));
    }
    const loadings = kernels.product(basis, kernels.placeMatrix(principalAxes(kernels, basis)));
    const own = newVector(returns.length);
    for (let i = 0; i < returns.length; i++) {
      const rowAt = loadings.at + 8 * i * count;
      // The days before a young asset's first are zeros, which understate its correlations by this much.
      const correction = bars / returns[i].length;
      const explained = kernels.run.sumOfSquares(rowAt, count);
      const common = Math.min(explained * correction, LARGEST_COMMON_SHARE);
      const variance = options.scale * variances[i];
      kernels.run.scale(rowAt, count, explained > 0 ? Math.sqrt((variance * common) / explained) : 0);
      own[i] = variance * (1 - common);
    }
    return { covariance: FactorCovariance.from(kernels, loadings, own), basis: kernels.copyOutMatrix(basis) };
  });
}

/** Places each window, less its mean and scaled to length 1, as a row. It also forecasts each variance. */
function standardise(
  kernels: Linalg,
  returns: readonly Float64Array[],
  bars: number,
  halfLifeBars: number,
): { days: Placed; variances: Float64Array } {
  const weightsAt = kernels.allocate(8 * bars);
  const variances = newVector(returns.length);
  const days = kernels.placeWindows(returns, bars, (at, i) => {
    const { length } = returns[i];
    if (i === 0 || length !== returns[i - 1].length) weighDays(kernels.f64(weightsAt, length), halfLifeBars);
    variances[i] = kernels.run.standardise(at, length, weightsAt);
  });
  return { days, variances };
}

/** Writes the weight that each day's squared return has in the variance of a window. */
function weighDays(weights: Float64Array, halfLifeBars: number): void {
  const { length } = weights;
  const decay = 0.5 ** (1 / halfLifeBars);
  let recent = (RECENT_SHARE * (1 - decay)) / (1 - decay ** length);
  const even = (1 - RECENT_SHARE) / (length - 1);
  for (let day = length - 1; day >= 0; day--, recent *= decay) weights[day] = recent + even;
}

/** A column for each factor. */
function randomPaths(count: number, bars: number): Matrix {
  const random = new Random("factors");
  const data = new Float64Array(count * bars).map(() => random.normal());
  return transpose({ rows: count, columns: bars, data });
}

/** Each asset's loadings on the factors' paths, once those have been made orthonormal. */
function project(kernels: Linalg, days: Placed, paths: Placed): Placed {
  const overlaps = new Cholesky(kernels, kernels.columnProducts(paths), newVector(paths.columns));
  const inverseRoot = kernels.placeMatrix(overlaps.solveLowerRows(identity(paths.columns)));
  return kernels.product(days, kernels.product(paths, inverseRoot));
}

/**
 * A column for each principal axis of the loadings. Part of each eigenvalue is specific risk that the component has
 * picked up, so each axis is shortened to leave out the mean of the other eigenvalues (Tipping and Bishop, 1999).
 */
function principalAxes(kernels: Linalg, basis: Placed): Matrix {
  const { EigenvalueDecomposition, WrapperMatrix1D } = smallMatrices();
  const count = basis.columns;
  const products = kernels.copyOut(kernels.columnProducts(basis), count * count);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    new WrapperMatrix1D(products, { rows: count }),
    { assumeSymmetric: true },
  );
  const noise = (basis.rows - sum(realEigenvalues)) / Math.max(basis.rows - count, 1);
  const axes = zeros(count, count);
  realEigenvalues.forEach((eigenvalue, axis) => {
    const length = eigenvalue > Math.max(noise, 0) ? Math.sqrt(1 - noise / eigenvalue) : 0;
    for (let j = 0; j < count; j++) axes.data[j * count + axis] = length * eigenvectorMatrix.get(j, axis);
  });
  return axes;
}
