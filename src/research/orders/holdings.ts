import type { Conventions } from "../../data/files/conventions.js";
import { SYMBOL_HEADINGS } from "../../data/files/header.js";
import { readTable } from "../../data/files/read-table.js";

/** Shares by symbol, negative for a short position. */
export type Holdings = Readonly<Record<string, number>>;

const COLUMNS = {
  symbol: SYMBOL_HEADINGS,
  quantity: ["quantity", "shares", "qty", "units", "position", "shares held", "number of shares", "holding"],
};

/** Reads a table with a symbol and a quantity in each row. Rows of one symbol, such as tax lots, are added up. */
export async function readHoldings(file: string, conventions: Conventions = {}): Promise<Holdings> {
  const table = await readTable(file, { ...conventions, columns: COLUMNS, required: ["symbol", "quantity"] });
  const quantities = table.numbers("quantity");
  const holdings = new Map<string, number>();
  table.texts("symbol").forEach((symbol, row) => {
    if (symbol === "") throw table.error(row, "the row has no symbol. Give one, or remove the row.");
    if (Number.isNaN(quantities[row]) || table.text(row, "quantity").includes("%")) {
      throw table.error(
        row,
        `${symbol} has no number of shares. Give one, or remove the row. Cash goes in --cash.`,
      );
    }
    holdings.set(symbol, (holdings.get(symbol) ?? 0) + quantities[row]);
  });
  return Object.fromEntries(holdings);
}
