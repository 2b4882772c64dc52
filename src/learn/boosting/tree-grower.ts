import type { Matrix } from "../../math/linalg/matrix.js";
import type { Kernels } from "../../math/wasm.js";
import { binColumn, binEdges } from "./bins.js";
import type { Tree } from "./tree.js";

type KernelName =
  "squaredErrorPairs" | "fillHistogram" | "subtractHistogram" | "improveSplit" | "partition" | "addToRows";

export type BoostingKernels = Kernels<Record<KernelName, (...values: number[]) => number>>;

interface TreeSettings {
  readonly maxDepth: number;
  readonly learningRate: number;
  readonly l2: number;
  readonly minGain: number;
  readonly minChildWeight: number;
}

/** A run of the row list, with the sums of its gradients and hessians. */
interface Node {
  readonly list: number;
  readonly count: number;
  readonly gradient: number;
  readonly hessian: number;
}

const BINS = 256;
const PAIR_BYTES = 16;
/** A gain below this share of the node's own score is rounding error. */
const ROUNDING = 1e-12;

/** Holds the binned rows and their running predictions, and grows one tree at a time on the residuals. */
export class TreeGrower {
  /** 1 for each row that the next tree learns from, and 0 for the rest. */
  readonly weights: Float64Array;
  readonly #kernels: BoostingKernels;
  readonly #settings: TreeSettings;
  readonly #columns: number;
  readonly #edges: Float64Array[];
  readonly #allRows: Int32Array;
  readonly #at;
  #candidates: readonly number[] = [];

  constructor(
    kernels: BoostingKernels,
    features: Matrix,
    labels: ArrayLike<number>,
    base: number,
    settings: TreeSettings,
  ) {
    const { rows, columns } = features;
    this.#kernels = kernels;
    this.#settings = settings;
    this.#columns = columns;
    this.#allRows = new Int32Array(rows).map((_, row) => row);
    this.#at = {
      binsByRow: kernels.allocate(rows * columns),
      binsByColumn: kernels.allocate(rows * columns),
      labels: kernels.allocate(rows * 8),
      fitted: kernels.allocate(rows * 8),
      weights: kernels.allocate(rows * 8),
      pairs: kernels.allocate(rows * PAIR_BYTES),
      list: kernels.allocate(rows * 4),
      spare: kernels.allocate(rows * 4),
      best: kernels.allocate(5 * 8),
      histograms: Array.from({ length: settings.maxDepth }, () =>
        kernels.allocate(columns * BINS * PAIR_BYTES),
      ),
    };
    kernels.f64(this.#at.labels, rows).set(labels);
    kernels.f64(this.#at.fitted, rows).fill(base);
    this.weights = kernels.f64(this.#at.weights, rows).fill(1);

    const bytes = new Uint8Array(kernels.memory.buffer);
    const { binsByRow, binsByColumn } = this.#at;
    this.#edges = Array.from({ length: columns }, (_, column) => {
      const edges = binEdges(features, column);
      const bins = binColumn(features, column, edges);
      bytes.set(bins, binsByColumn + column * rows);
      for (let row = 0; row < rows; row++) bytes[binsByRow + row * columns + column] = bins[row];
      return edges;
    });
  }

  /** Grows a tree that splits only on the given columns, and adds it to the running predictions. */
  grow(candidates: readonly number[]): Tree {
    const { fitted, labels, weights, pairs, list, histograms } = this.#at;
    const count = this.#allRows.length;
    this.#candidates = candidates;
    this.#kernels.i32(list, count).set(this.#allRows);
    this.#kernels.run.squaredErrorPairs(fitted, labels, weights, pairs, count);
    this.#fill(histograms[0], list, count);
    const firstColumn = this.#kernels.f64(histograms[0], 2 * BINS);
    let gradient = 0;
    let hessian = 0;
    for (let bin = 0; bin < BINS; bin++) {
      gradient += firstColumn[2 * bin];
      hessian += firstColumn[2 * bin + 1];
    }
    return this.#split({ list, count, gradient, hessian }, histograms[0], 1);
  }

  #split(node: Node, histogram: number, depth: number): Tree {
    const { run } = this.#kernels;
    const { l2, minGain, minChildWeight, maxDepth } = this.#settings;
    const { list, count, gradient, hessian } = node;
    const unsplit = gradient ** 2 / (hessian + l2);
    const best = this.#kernels.f64(this.#at.best, 5);
    best[0] = unsplit * (1 + ROUNDING) + minGain;
    let column = -1;
    for (const candidate of this.#candidates) {
      const bins = this.#edges[candidate].length;
      if (
        run.improveSplit(this.#at.best, histogram, candidate, bins, gradient, hessian, l2, minChildWeight)
      ) {
        column = candidate;
      }
    }
    if (column < 0) return this.#leaf(node);

    const [score, bin, missingLeft, leftGradient, leftHessian] = best;
    const columnBins = this.#at.binsByColumn + column * this.#allRows.length;
    const leftCount = run.partition(list, count, this.#at.spare, columnBins, bin, missingLeft);
    const children = [
      { list, count: leftCount, gradient: leftGradient, hessian: leftHessian },
      {
        list: list + 4 * leftCount,
        count: count - leftCount,
        gradient: gradient - leftGradient,
        hessian: hessian - leftHessian,
      },
    ];
    const [left, right] =
      depth === maxDepth
        ? children.map((child) => this.#leaf(child))
        : this.#both(children, histogram, depth);
    const threshold = this.#edges[column][bin];
    return { column, threshold, missingLeft: missingLeft === 1, gain: score - unsplit, left, right };
  }

  /** Only the smaller child's histogram is summed. The larger's is what that leaves of the parent's. */
  #both(children: readonly Node[], histogram: number, depth: number): Tree[] {
    const smaller = children[0].count <= children[1].count ? 0 : 1;
    const own = this.#at.histograms[depth];
    this.#fill(own, children[smaller].list, children[smaller].count);
    this.#kernels.run.subtractHistogram(histogram, own, this.#columns);
    return children.map((child, side) => this.#split(child, side === smaller ? own : histogram, depth + 1));
  }

  #leaf({ list, count, gradient, hessian }: Node): number {
    const value = hessian > 0 ? (-this.#settings.learningRate * gradient) / (hessian + this.#settings.l2) : 0;
    this.#kernels.run.addToRows(this.#at.fitted, list, count, value);
    return value;
  }

  #fill(histogram: number, list: number, count: number): void {
    this.#kernels.run.fillHistogram(
      histogram,
      this.#at.binsByRow,
      this.#columns,
      this.#at.pairs,
      list,
      count,
    );
  }
}
