import type { Matrix } from "../../math/linalg/matrix.js";

export interface Split {
  readonly column: number;
  /** Values up to this go left. */
  readonly threshold: number;
  readonly missingLeft: boolean;
  /** How far it lowered the penalised loss. */
  readonly gain: number;
  readonly left: Tree;
  readonly right: Tree;
}

/** A leaf is its value. */
export type Tree = Split | number;

/** Adds the tree's value for each row of `features` to `totals`. */
export function addTree(tree: Tree, { rows, columns, data }: Matrix, totals: Float64Array): void {
  for (let row = 0; row < rows; row++) {
    let node = tree;
    while (typeof node !== "number") {
      const value = data[row * columns + node.column];
      node = value <= node.threshold || (node.missingLeft && Number.isNaN(value)) ? node.left : node.right;
    }
    totals[row] += node;
  }
}

/** Adds the gain of each of the tree's splits to its column's total. */
export function addGains(tree: Tree, totals: number[]): void {
  if (typeof tree === "number") return;
  totals[tree.column] += tree.gain;
  addGains(tree.left, totals);
  addGains(tree.right, totals);
}
