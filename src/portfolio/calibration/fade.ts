/** Keeps a share of each running sum, so that older observations count less. */
export function fade(sums: Record<string, number>, kept: number): void {
  for (const name in sums) sums[name] *= kept;
}
