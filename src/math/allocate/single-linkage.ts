import type { Matrix } from "../linalg/matrix.js";
import { newVector } from "../linalg/vector.js";

/**
 * The leaves of the single-linkage tree of some points, from left to right, given the points' inner products. As in
 * SciPy, the cluster that was formed first goes to the left.
 */
export function orderBySingleLinkage({ rows: size, data }: Matrix): Int32Array {
  const squares = newVector(size);
  for (let i = 0; i < size; i++) squares[i] = data[i * size + i];
  // Prim's minimum spanning tree has the same edges as the merges.
  const nearest = new Float64Array(size).fill(Infinity);
  const neighbour = new Int32Array(size);
  const outside = new Int32Array(size - 1).map((_, k) => k + 1);
  const joined: number[] = [];
  for (let latest = 0, left = size - 1; left > 0; left--) {
    let best = 0;
    let least = Infinity;
    for (let k = 0; k < left; k++) {
      const i = outside[k];
      const squaredDistance = squares[latest] + squares[i] - 2 * data[latest * size + i];
      if (squaredDistance < nearest[i]) {
        nearest[i] = squaredDistance;
        neighbour[i] = latest;
      }
      if (nearest[i] < least) {
        least = nearest[i];
        best = k;
      }
    }
    latest = outside[best];
    outside.copyWithin(best, best + 1, left);
    joined.push(latest);
  }

  const parent = new Int32Array(2 * size - 1).map((_, node) => node);
  const findRoot = (leaf: number): number => {
    let node = leaf;
    while (parent[node] !== node) node = parent[node] = parent[parent[node]];
    return node;
  };
  const merges = joined
    .sort((a, b) => nearest[a] - nearest[b])
    .map((leaf, merge) => {
      const [a, b] = [findRoot(leaf), findRoot(neighbour[leaf])];
      parent[a] = parent[b] = size + merge;
      return [Math.max(a, b), Math.min(a, b)];
    });
  const order: number[] = [];
  for (const stack = [2 * size - 2]; stack.length > 0; ) {
    const node = stack.pop() as number;
    if (node < size) order.push(node);
    else stack.push(...merges[node - size]);
  }
  return new Int32Array(order);
}
