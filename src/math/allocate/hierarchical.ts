import type { Covariance } from "../covariance/covariance.js";
import type { Matrix } from "../linalg/matrix.js";
import { rowProducts } from "../linalg/products.js";
import { newVector } from "../linalg/vector.js";
import type { WeightLimits } from "../optimise/weight-limits.js";
import { diagonalRidge } from "../optimise/weight-problem.js";
import { clamp } from "../statistics.js";
import { orderBySingleLinkage } from "./single-linkage.js";

/** What is clustered: √((1 − correlation) ÷ 2) itself, or the Euclidean distances between that matrix's columns. */
export type ClusterDistance = "columns" | "correlation";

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
  const { size, variances } = covariance;
  const { data } = covariance.toMatrix();
  const assets = [...variances.keys()].filter((i) => high[i] > 0);
  const order = orderBySingleLinkage(measureDistances(data, variances, assets, distance)).map(
    (place) => assets[place],
  );
  const precisions = variances.map((variance) => 1 / variance);

  /** The variance of the inverse-variance portfolio of a stretch of the order, and the bounds of its weight. */
  function measure(first: number, end: number): { variance: number; least: number; most: number } {
    let [squares, precision, least, most] = [0, 0, 0, 0];
    for (let a = first; a < end; a++) {
      const i = order[a];
      let shared = 0;
      for (let b = first; b < a; b++) shared += data[i * size + order[b]] * precisions[order[b]];
      squares += precisions[i] * (1 + 2 * shared);
      precision += precisions[i];
      least += low[i];
      most += high[i];
    }
    return { variance: squares / precision ** 2, least, most };
  }

  const weights = newVector(size);
  function share(first: number, end: number, weight: number): void {
    if (end - first === 1) {
      weights[order[first]] = weight;
      return;
    }
    const middle = first + ((end - first) >> 1);
    const [left, right] = [measure(first, middle), measure(middle, end)];
    const wanted = (weight * right.variance) / (left.variance + right.variance);
    const toLeft = clamp(
      wanted,
      Math.max(left.least, weight - right.most),
      Math.min(left.most, weight - right.least),
    );
    share(first, middle, toLeft);
    share(middle, end, weight - toLeft);
  }
  share(0, order.length, total);
  return weights;
}

/** Squared distances between the assets. */
function measureDistances(
  covariances: Float64Array,
  variances: Float64Array,
  assets: readonly number[],
  distance: ClusterDistance,
): Matrix {
  const count = assets.length;
  const scales = Float64Array.from(assets, (i) => 1 / Math.sqrt(variances[i]));
  const data = newVector(count * count);
  for (let a = 0; a < count; a++) {
    const first = assets[a] * variances.length;
    for (let b = 0; b < count; b++)
      data[a * count + b] = 0.5 - 0.5 * covariances[first + assets[b]] * scales[a] * scales[b];
    data[a * count + a] = 0;
  }
  const matrix = { rows: count, columns: count, data };
  if (distance === "correlation") return matrix;
  for (let k = 0; k < data.length; k++) data[k] = Math.sqrt(Math.max(data[k], 0));
  const products = rowProducts(matrix).data;
  const lengths = scales.map((_, a) => products[a * count + a]);
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < count; b++)
      data[a * count + b] = lengths[a] + lengths[b] - 2 * products[a * count + b];
  }
  return matrix;
}
