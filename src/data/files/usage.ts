import type { Table } from "./table.js";

/** What was made of a table's columns. */
export interface TableUse {
  readonly file: string;
  /** The headings of the columns that nothing read. */
  readonly unused: readonly string[];
  /** The headings of those that the user named. */
  readonly named: readonly string[];
}

export function describeUse<Name extends string>(
  { file, header }: Table<Name>,
  used: readonly number[],
): TableUse {
  const read = new Set(used);
  return {
    file,
    unused: [...new Set(header.cells.filter((heading, column) => heading !== "" && !read.has(column)))],
    named: header.named.map((column) => header.cells[column]),
  };
}
