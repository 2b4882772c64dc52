/** The point between `from` and `to` at which `isBelow` turns false, to within `tolerance`. */
export function findByBisection(
  isBelow: (x: number) => boolean,
  from: number,
  to: number,
  tolerance: number,
): number {
  let [low, high] = [from, to];
  for (let width = to - from; width > tolerance; width /= 2) {
    const middle = (low + high) / 2;
    if (isBelow(middle)) low = middle;
    else high = middle;
  }
  return low;
}
