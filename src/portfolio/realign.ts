import { isSameList } from "../core/lists.js";
import { newVector } from "../math/linalg/vector.js";

/** Values by one list of symbols, put in the order of another. A symbol that had none gets 0. */
export function realign(values: Float64Array, from: readonly string[], to: readonly string[]): Float64Array {
  if (isSameList(from, to)) return values;
  const aligned = newVector(to.length);
  // Both lists are sorted.
  for (let i = 0, old = 0; i < to.length; i++) {
    while (old < from.length && from[old] !== to[i] && from[old] < to[i]) old++;
    if (from[old] === to[i]) aligned[i] = values[old++];
  }
  return aligned;
}
