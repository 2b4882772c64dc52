import { type Matrix, row, zeros } from "../math/matrix.js";

/** The share of the largest feature variance that is added to every variance, as in scikit-learn. */
const VARIANCE_SMOOTHING = 1e-9;
/** Keeps the densities finite where every feature is constant. */
const LEAST_VARIANCE = 1e-30;

/** P(class | x) ∝ P(class) ∏ⱼ N(xⱼ; meanⱼ, varianceⱼ), with a mean and a variance for each class and feature. */
export interface GaussianNaiveBayes {
  /** Classes × features. */
  readonly means: Matrix;
  readonly variances: Matrix;
  /** log P(class) − ½ Σⱼ log varianceⱼ; −Infinity for a class with no sample. */
  readonly logWeights: readonly number[];
}

/**
 * Fits by maximum likelihood. `samples` is samples × features, and each label is a class from 0 to
 * `classes` − 1. A sample with any other label is left out.
 */
export function fitNaiveBayes(
  samples: Matrix,
  labels: ArrayLike<number>,
  classes: number,
): GaussianNaiveBayes {
  const features = samples.columns;
  const means = zeros(classes, features);
  const variances = zeros(classes, features);
  const counts: number[] = [];
  for (let label = 0; label < classes; label++) {
    const starts: number[] = [];
    for (let i = 0; i < samples.rows; i++) if (labels[i] === label) starts.push(i * features);
    counts.push(starts.length);
    if (starts.length > 0) measureClass(samples, starts, row(means, label), row(variances, label));
  }
  const total = counts.reduce((a, b) => a + b, 0);
  const smoothing = VARIANCE_SMOOTHING * largestVariance(means, variances, counts, total) || LEAST_VARIANCE;
  const logWeights = counts.map((count, label) => {
    if (count === 0) return -Infinity;
    let logVariances = 0;
    for (let at = label * features; at < (label + 1) * features; at++) {
      variances.data[at] += smoothing;
      logVariances += Math.log(variances.data[at]);
    }
    return Math.log(count / total) - logVariances / 2;
  });
  return { means, variances, logWeights };
}

/** The probability of each class. A model that was fitted to no sample gives 0 for all. */
export function classProbabilities(model: GaussianNaiveBayes, features: Float64Array): number[] {
  const means = model.means.data;
  const variances = model.variances.data;
  const logs = model.logWeights.map((logWeight, label) => {
    if (logWeight === -Infinity) return logWeight;
    let distance = 0;
    for (let j = 0, at = label * features.length; j < features.length; j++, at++) {
      const gap = features[j] - means[at];
      distance += (gap * gap) / variances[at];
    }
    return logWeight - distance / 2;
  });
  const largest = Math.max(...logs);
  if (largest === -Infinity) return logs.map(() => 0);
  const odds = logs.map((log) => Math.exp(log - largest));
  const total = odds.reduce((a, b) => a + b, 0);
  return odds.map((value) => value / total);
}

/**
 * The moments of the rows that begin at `starts`, two columns at a time. They are taken about the first of the
 * rows, so that no digits cancel.
 */
function measureClass(
  { columns, data }: Matrix,
  starts: readonly number[],
  means: Float64Array,
  variances: Float64Array,
): void {
  const count = starts.length;
  for (let j = 0; j < columns; j += 2) {
    const k = Math.min(j + 1, columns - 1);
    const originJ = data[starts[0] + j];
    const originK = data[starts[0] + k];
    let sumJ = 0;
    let sumK = 0;
    let squaresJ = 0;
    let squaresK = 0;
    for (let i = 1; i < count; i++) {
      const start = starts[i];
      const gapJ = data[start + j] - originJ;
      const gapK = data[start + k] - originK;
      sumJ += gapJ;
      sumK += gapK;
      squaresJ += gapJ * gapJ;
      squaresK += gapK * gapK;
    }
    means[j] = originJ + sumJ / count;
    means[k] = originK + sumK / count;
    variances[j] = (squaresJ - (sumJ * sumJ) / count) / count;
    variances[k] = (squaresK - (sumK * sumK) / count) / count;
  }
}

/** The largest variance of a feature over all classes, by the law of total variance. */
function largestVariance(means: Matrix, variances: Matrix, counts: readonly number[], total: number): number {
  const { rows, columns } = means;
  let largest = 0;
  for (let j = 0; j < columns; j++) {
    let mean = 0;
    for (let label = 0; label < rows; label++)
      mean += (counts[label] / total) * means.data[label * columns + j];
    let variance = 0;
    for (let label = 0, at = j; label < rows; label++, at += columns) {
      variance += (counts[label] / total) * (variances.data[at] + (means.data[at] - mean) ** 2);
    }
    if (variance > largest) largest = variance;
  }
  return largest;
}
