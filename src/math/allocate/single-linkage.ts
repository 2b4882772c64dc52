import type { Matrix } from "../linalg/matrix.js";

/**
 * The leaves of the single-linkage tree of some distances, from left to right. As in SciPy, the cluster that was
 * formed first goes to the left. Only the order of the distances matters.
 */
export function orderBySingleLinkage({ rows: size, data }: Matrix): number[] {
  // Prim's minimum spanning tree has the same edges as the merges.
  const nearest = new Float64Array(size).fill(Infinity);
  const neighbour = new Int32Array(size);
  const outside = Int32Array.from({ length: size - 1 }, (_, k) => k + 1);
  const joined: number[] = [];
  for (let latest = 0, left = size - 1; left > 0; left--) {
    let best = 0;
    for (let k = 0; k < left; k++) {
      const i = outside[k];
      if (data[latest * size + i] < nearest[i]) {
        nearest[i] = data[latest * size + i];
        neighbour[i] = latest;
      }
      if (nearest[i] < nearest[outside[best]]) best = k;
    }
    latest = outside[best];
    outside.copyWithin(best, best + 1, left);
    joined.push(latest);
  }

  const parent = Int32Array.from({ length: 2 * size - 1 }, (_, node) => node);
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
  return order;
}
