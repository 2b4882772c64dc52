const COLLATOR = new Intl.Collator("en", { numeric: true });
const MISSING = ["", "n/a", "failed"];

/** The places of a column's cells in order: figures by their first number, the rest as text, and missing ones last. */
export function sortPlaces(cells: readonly string[], direction: number): number[] {
  const values = cells.map((cell) => Number(cell.split(" ")[0].replace(/[,%]/g, "")));
  const missing = cells.map((cell) => Number(MISSING.includes(cell)));
  const compare = (a: number, b: number): number =>
    Number.isNaN(values[a] - values[b]) ? COLLATOR.compare(cells[a], cells[b]) : values[a] - values[b];
  return [...cells.keys()].sort((a, b) => missing[a] - missing[b] || direction * compare(a, b));
}
