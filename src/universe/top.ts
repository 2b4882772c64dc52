import { newVector } from "../math/linalg/vector.js";
import { sortValues } from "../math/ranks/ranks.js";

/** The `count` symbols with the highest measure. Those without one are left out, and ties go to the first by name. */
export function topBy(
  symbols: readonly string[],
  count: number,
  measure: (symbol: string) => number | undefined,
): string[] {
  const negated = newVector(symbols.length);
  for (let i = 0; i < negated.length; i++) negated[i] = -(measure(symbols[i]) || 0);
  const { sorted, order } = sortValues(negated);
  const top: string[] = [];
  for (let place = 0; place < Math.min(count, sorted.length) && sorted[place] < 0; place++)
    top.push(symbols[order[place]]);
  return top;
}
