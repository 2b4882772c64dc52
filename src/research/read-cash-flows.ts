import { formatDay } from "../data/day.js";
import type { Conventions } from "../data/files/conventions.js";
import { DATE_HEADINGS } from "../data/files/header.js";
import { readTable } from "../data/files/read-table.js";
import type { CashFlow } from "./cash-flows.js";

const COLUMNS = { date: DATE_HEADINGS, amount: ["amount", "contribution", "cash", "cash flow", "deposit"] };

/** Reads a table with a date and an amount in each row. A withdrawal is negative. */
export async function readCashFlows(file: string, conventions: Conventions = {}): Promise<CashFlow[]> {
  const table = await readTable(file, { ...conventions, columns: COLUMNS, required: ["date", "amount"] });
  const amounts = table.numbers("amount");
  return Array.from(table.days("date"), (day, row) => {
    if (Number.isNaN(day + amounts[row])) throw table.error(row, "the row needs a date and an amount.");
    return { date: formatDay(day), amount: amounts[row] };
  });
}
