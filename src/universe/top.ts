/** The `count` symbols with the highest measure. Those without one are left out, and ties go to the first by name. */
export function topBy(
  symbols: readonly string[],
  count: number,
  measure: (symbol: string) => number | undefined,
): string[] {
  return symbols
    .map((symbol) => ({ symbol, size: measure(symbol) ?? Number.NaN }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, count)
    .map(({ symbol }) => symbol);
}
