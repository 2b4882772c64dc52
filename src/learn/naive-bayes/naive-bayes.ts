import type { Matrix } from "../../math/linalg/matrix.js";
import { sum } from "../../math/statistics.js";
import { type Kernels, withKernels } from "../../math/wasm.js";
import { softmax } from "../softmax.js";

/** The share of the largest feature variance that is added to every variance, as in scikit-learn. */
const VARIANCE_SMOOTHING = 1e-9;
/** Keeps the densities finite where every feature is constant. */
const LEAST_VARIANCE = 1e-30;
/** The entries past a row's end that the kernel may touch. */
const OVERRUN = 5;

type MomentKernels = Kernels<{ columnMoments(...args: number[]): void }>;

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
  const { means, variances, counts } = withKernels("naive-bayes", (kernels: MomentKernels) =>
    measureClasses(kernels, samples, labels, classes),
  );
  const total = sum(counts);
  const smoothing = VARIANCE_SMOOTHING * largestVariance(means, variances, counts, total) || LEAST_VARIANCE;
  const logWeights = counts.map((count, label) => {
    if (count === 0) return -Infinity;
    const logVariances = smooth(variances.data, label * features, features, smoothing);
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
  return logs.every((log) => log === -Infinity) ? logs.map(() => 0) : softmax(logs);
}

function measureClasses(
  kernels: MomentKernels,
  samples: Matrix,
  labels: ArrayLike<number>,
  classes: number,
): { means: Matrix; variances: Matrix; counts: number[] } {
  const { rows, columns, data } = samples;
  const size = classes * columns;
  const x = kernels.allocate(8 * (data.length + OVERRUN));
  const list = kernels.allocate(4 * rows);
  const out = kernels.allocate(16 * (size + OVERRUN));
  kernels.f64(x, data.length).set(data);
  const addresses = kernels.i32(list, rows);
  const moments = kernels.f64(out, 2 * (size + OVERRUN));
  const counts: number[] = [];
  for (let label = 0; label < classes; label++) {
    let count = 0;
    for (let i = 0; i < rows; i++) {
      addresses[count] = x + 8 * i * columns;
      count += Number(labels[i] === label);
    }
    counts.push(count);
    const [mean, variance] = [label * columns, size + OVERRUN + label * columns];
    if (count > 0) kernels.run.columnMoments(list, count, columns, out + 8 * mean, out + 8 * variance);
    else moments.fill(0, mean, mean + columns).fill(0, variance, variance + columns);
  }
  const kept = moments.slice();
  const matrixAt = (start: number): Matrix => ({
    rows: classes,
    columns,
    data: kept.subarray(start, start + size),
  });
  return { means: matrixAt(0), variances: matrixAt(size + OVERRUN), counts };
}

/** Adds `smoothing` to `count` variances, and returns the sum of their logarithms, taken a product at a time. */
function smooth(variances: Float64Array, start: number, count: number, smoothing: number): number {
  let logs = 0;
  let product = 1;
  for (let at = start; at < start + count; at++) {
    variances[at] += smoothing;
    product *= variances[at];
    if (product < 1e-150 || product > 1e150) {
      logs += Math.log(product);
      product = 1;
    }
  }
  return logs + Math.log(product);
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
