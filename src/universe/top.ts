/** The `count` symbols with the highest measure. Those without one are left out, and ties go to the first by name. */
export function topBy(
  symbols: readonly string[],
  count: number,
  measure: (symbol: string) => number | undefined,
): string[] {
  const sizes = new Float64Array(symbols.length);
  for (let i = 0; i < sizes.length; i++) sizes[i] = measure(symbols[i]) || 0;
  // Sorting numbers is much quicker than sorting by a function, so that is left for those that make the cut.
  const least = sizes.toSorted()[sizes.length - count] ?? 0;
  const places: number[] = [];
  for (let i = 0; i < sizes.length; i++) if (sizes[i] > 0 && sizes[i] >= least) places.push(i);
  return places
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, count)
    .map((place) => symbols[place]);
}
