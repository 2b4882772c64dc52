import type { Covariance } from "../covariance/covariance.js";
import type { Matrix } from "../linalg/matrix.js";
import { copyVector, inverseRoots, newVector } from "../linalg/vector.js";
import { withLinalg } from "../linalg/workspace.js";
import type { WeightLimits } from "../optimise/weight-limits.js";
import { diagonalRidge } from "../optimise/weight-problem.js";
import { clamp } from "../statistics.js";
import { orderBySingleLinkage } from "./single-linkage.js";

/** What is clustered: √((1 − correlation) ÷ 2) itself, or the Euclidean distances between that matrix's columns. */
export type ClusterDistance = "columns" | "correlation";

/** The assets that may be held. The next three go by places in `assets`, and the bounds by the assets themselves. */
interface Ordering extends Pick<WeightLimits, "low" | "high"> {
  readonly assets: readonly number[];
  /** 1 ÷ the deviations. */
  readonly scales: Float64Array;
  readonly correlations: Matrix;
  readonly order: Int32Array;
}

/**
 * Hierarchical risk parity (López de Prado, 2016). The assets are put in the order of a tree of their correlations,
 * and that list is halved again and again. Each pair of halves shares its weight inversely to their variances, as
 * far as the bounds allow.
 */
export function hierarchicalWeights(
  given: Covariance,
  { low, high }: Pick<WeightLimits, "low" | "high">,
  total: number,
  distance: ClusterDistance,
): Float64Array {
  const covariance = given.plus(diagonalRidge(given));
  const assets = [...high.keys()].filter((i) => high[i] > 0);
  const scales = inverseRoots(copyVector(assets.map((i) => covariance.variances[i])));
  const correlations = toCorrelations(covariance.toMatrix(), assets, scales);
  const order = distance === "columns" ? orderByColumns(correlations) : orderBySingleLinkage(correlations);

  const weights = newVector(covariance.size);
  bisect({ assets, scales, correlations, order, low, high }, 0, order.length, total, weights);
  return weights;
}

/** Shares `weight` among the assets in a stretch of the order. */
function bisect(ordering: Ordering, first: number, end: number, weight: number, weights: Float64Array): void {
  if (end - first === 1) {
    weights[ordering.assets[ordering.order[first]]] = weight;
    return;
  }
  const middle = first + ((end - first) >> 1);
  const left = measure(ordering, first, middle);
  const right = measure(ordering, middle, end);
  const wanted = (weight * right.variance) / (left.variance + right.variance);
  const toLeft = clamp(
    wanted,
    Math.max(left.least, weight - right.most),
    Math.min(left.most, weight - right.least),
  );
  bisect(ordering, first, middle, toLeft, weights);
  bisect(ordering, middle, end, weight - toLeft, weights);
}

/** The variance of the inverse-variance portfolio of a stretch of the order, and the bounds of its weight. */
function measure(
  { assets, scales, correlations: { columns, data }, order, low, high }: Ordering,
  first: number,
  end: number,
): { variance: number; least: number; most: number } {
  let squares = 0;
  let precision = 0;
  let least = 0;
  let most = 0;
  for (let a = first; a < end; a++) {
    const i = order[a];
    let shared = 0;
    for (let b = first; b < a; b++) shared += data[i * columns + order[b]] * scales[order[b]];
    squares += scales[i] * (scales[i] + 2 * shared);
    precision += scales[i] * scales[i];
    least += low[assets[i]];
    most += high[assets[i]];
  }
  return { variance: squares / precision ** 2, least, most };
}

/** Overwrites the covariances with the correlations of some of the assets. */
function toCorrelations({ columns, data }: Matrix, assets: readonly number[], scales: Float64Array): Matrix {
  const count = assets.length;
  for (let a = 0; a < count; a++) {
    const from = assets[a] * columns;
    for (let b = 0; b < count; b++) data[a * count + b] = data[from + assets[b]] * scales[a] * scales[b];
    data[a * count + a] = 1;
  }
  return { rows: count, columns: count, data: data.subarray(0, count * count) };
}

function orderByColumns({ rows, columns, data }: Matrix): Int32Array {
  return withLinalg((kernels) => {
    const at = kernels.copyIn(data);
    kernels.run.toDistances(at, data.length);
    const products = kernels.rowProducts({ at, rows, columns });
    return orderBySingleLinkage({ rows, columns, data: kernels.f64(products, data.length) });
  });
}
