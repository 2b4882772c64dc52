interface Cells {
  readonly rowCount: number;
  readonly header: { readonly cells: readonly string[] };
  text(row: number, column: number): string;
}

/**
 * Settles how a column is written, such as day first or month first. The first cell that can be read in only
 * one way decides: in that column, or else in any other.
 */
export function evidenceIn<Way>(
  table: Cells,
  wayOf: (text: string) => Way | undefined,
): (column: number) => Way | undefined {
  const ways = new Map<number, Way | undefined>();
  const wayIn = (column: number): Way | undefined => {
    if (ways.has(column)) return ways.get(column);
    let way: Way | undefined;
    for (let row = 0; row < table.rowCount && way === undefined; row++) way = wayOf(table.text(row, column));
    ways.set(column, way);
    return way;
  };
  return (column) => {
    let way = wayIn(column);
    for (let other = 0; other < table.header.cells.length && way === undefined; other++) way = wayIn(other);
    return way;
  };
}
