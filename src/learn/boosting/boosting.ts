import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { count, fraction, parseOptions } from "../../core/options.js";
import { dot, type Matrix } from "../../math/linalg/matrix.js";
import { Random } from "../../math/random.js";
import { mean, sum } from "../../math/statistics.js";
import { withKernels } from "../../math/wasm.js";
import { addGains, addTree, type Tree } from "./tree.js";
import { type BoostingKernels, TreeGrower } from "./tree-grower.js";

export interface BoostingOptions {
  /** The most trees to grow. Default 200. */
  readonly trees?: number;
  /** Default 4. */
  readonly maxDepth?: number;
  /** Scales each tree (XGBoost's `eta`). Default 0.05. */
  readonly learningRate?: number;
  /** The penalty λ on squared leaf values (`lambda`). Default 1. */
  readonly l2?: number;
  /** The least gain for which a node is split (`gamma`). Default 0. */
  readonly minGain?: number;
  /** The least sum of hessians, which is the number of sampled rows, in a leaf. Default 20. */
  readonly minChildWeight?: number;
  /** The share of rows that each tree learns from (`subsample`). Default 0.8. */
  readonly rowShare?: number;
  /** The share of columns that each tree may split on (`colsample_bytree`). Default 0.8. */
  readonly columnShare?: number;
  /** Stops once this many trees in a row have not lowered the validation error. Default 20. */
  readonly patience?: number;
}

export interface LabelledRows {
  /** Rows × columns. NaN is a missing value. */
  readonly features: Matrix;
  readonly labels: ArrayLike<number>;
}

interface BoostingData {
  readonly train: LabelledRows;
  /** With it, the trees are kept up to the one after which its error was lowest. */
  readonly validation?: LabelledRows;
  readonly seed?: number;
}

/** Plain data. */
export interface BoostedTrees {
  /** The mean label, to which the trees add. */
  readonly base: number;
  readonly trees: readonly Tree[];
  /** Each column's share of the gain of all splits; zeros where there is no split. */
  readonly importance: readonly number[];
}

const share = fraction.positive("must be above 0");

export function boostingSettings(options?: BoostingOptions): Required<BoostingOptions> {
  const shape = {
    trees: count().default(200),
    maxDepth: count().max(32).default(4),
    learningRate: share.default(0.05),
    l2: z.number().min(0).default(1),
    minGain: z.number().min(0).default(0),
    minChildWeight: z.number().positive().default(20),
    rowShare: share.default(0.8),
    columnShare: share.default(0.8),
    patience: count().default(20),
  };
  return parseOptions("Boosting", shape, options);
}

/**
 * Gradient-boosted regression trees under squared error, by the histogram method of XGBoost (Chen and
 * Guestrin, 2016). With G and H the sums of a node's gradients and hessians, a leaf is worth −G ÷ (H + λ), and
 * a split gains G_L² ÷ (H_L + λ) + G_R² ÷ (H_R + λ) − G² ÷ (H + λ). Missing values take the better side.
 */
export function fitBoostedTrees(
  { train, validation, seed = 0 }: BoostingData,
  options?: BoostingOptions,
): BoostedTrees {
  const settings = boostingSettings(options);
  const { columns } = train.features;
  checkRows("training", train, columns);
  if (validation) checkRows("validation", validation, columns);

  const base = mean(train.labels);
  const trees = withKernels("boosting", (kernels: BoostingKernels) => {
    const grower = new TreeGrower(kernels, train.features, train.labels, base, settings);
    const errorAfter = validation && runningError(validation, base);
    return growTrees(grower, columns, settings, new Random("boosting", seed), errorAfter);
  });
  const gains = new Array<number>(columns).fill(0);
  for (const tree of trees) addGains(tree, gains);
  const total = sum(gains) || 1;
  return { base, trees, importance: gains.map((gain) => gain / total) };
}

function growTrees(
  grower: TreeGrower,
  columns: number,
  settings: Required<BoostingOptions>,
  random: Random,
  errorAfter?: (tree: Tree) => number,
): Tree[] {
  const order = Array.from({ length: columns }, (_, column) => column);
  const candidates = Math.max(1, Math.floor(columns * settings.columnShare));
  const trees: Tree[] = [];
  let kept = 0;
  let leastError = Infinity;
  while (trees.length < settings.trees && trees.length - kept < settings.patience) {
    if (settings.rowShare < 1) sampleRows(grower.weights, settings.rowShare, random);
    const tree = grower.grow(candidates < columns ? random.shuffle(order).slice(0, candidates) : order);
    trees.push(tree);
    // Without validation rows, each tree counts as an improvement.
    const error = errorAfter?.(tree) ?? -trees.length;
    if (error < leastError) [kept, leastError] = [trees.length, error];
  }
  return trees.slice(0, kept);
}

export function predictBoostedTrees(model: BoostedTrees, features: Matrix): Float64Array {
  checkColumns("The features", features, model.importance.length);
  const predictions = new Float64Array(features.rows).fill(model.base);
  for (const tree of model.trees) addTree(tree, features, predictions);
  return predictions;
}

function sampleRows(weights: Float64Array, rowShare: number, random: Random): void {
  for (let row = 0; row < weights.length; row++) weights[row] = Number(random.uniform() < rowShare);
}

/** Gives the sum of squared errors as each tree is added. */
function runningError({ features, labels }: LabelledRows, base: number): (tree: Tree) => number {
  const errors = new Float64Array(labels).map((label) => base - label);
  return (tree) => {
    addTree(tree, features, errors);
    return dot(errors, errors);
  };
}

function checkRows(name: string, { features, labels }: LabelledRows, columns: number): void {
  if (features.rows === 0 || columns === 0 || labels.length !== features.rows) {
    throw new InputError(
      `The ${name} set has ${features.rows} × ${features.columns} features and ${labels.length} labels. Give at least one row and column, and a label for each row.`,
    );
  }
  checkColumns(`The ${name} features`, features, columns);
  const bad = Array.from(labels).findIndex((label) => !Number.isFinite(label));
  if (bad >= 0)
    throw new InputError(`The ${name} label of row ${bad} is ${labels[bad]}. Leave that row out.`);
}

function checkColumns(subject: string, features: Matrix, columns: number): void {
  if (features.columns === columns) return;
  throw new InputError(`${subject} have ${features.columns} columns, but the trees take ${columns}.`);
}
