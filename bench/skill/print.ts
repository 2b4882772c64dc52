export function percent(value: number, digits = 2): string {
  return `${(100 * value).toFixed(digits)}%`;
}

export function printTable(header: readonly string[], rows: readonly (readonly string[])[]): void {
  for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}
