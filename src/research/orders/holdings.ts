import { InputError } from "../../core/errors.js";
import type { Conventions } from "../../data/files/conventions.js";
import { plainHeading, SYMBOL_HEADINGS } from "../../data/files/header.js";
import { isMissing } from "../../data/files/number.js";
import { describeSkipped, readStatement, type Skipped } from "../../data/files/statement.js";
import { missingSymbol } from "../../data/files/symbols.js";
import type { Table } from "../../data/files/table.js";
import { sum } from "../../math/statistics.js";

/** Shares by symbol, negative for a short position. */
export type Holdings = Readonly<Record<string, number>>;

/** What a broker's list of positions says. */
export interface Positions {
  readonly holdings: Holdings;
  /** The sum of its rows of cash; left out if it has none. */
  readonly cash?: number;
  /** What was taken as cash, and what was skipped. */
  readonly notes: readonly string[];
}

const COLUMNS = {
  symbol: [...SYMBOL_HEADINGS, "symbol/cusip", "symbol/isin"],
  quantity: [
    "quantity",
    "shares",
    "qty",
    "units",
    "position",
    "shares held",
    "number of shares",
    "holding",
    "amount",
  ],
  price: ["price", "last price", "share price", "current price", "close price", "closing", "last"],
  value: [
    /^valuein[a-z]{3}$/,
    "market value",
    "mkt val",
    "current value",
    "ending value",
    "total value",
    "value",
  ],
  side: ["side", "long/short"],
  detail: ["data discriminator"],
};

type PositionTable = Table<keyof typeof COLUMNS>;

/** Headings that only a list of transactions has. */
const TRANSACTIONS = /^(tradedate|settle(ment)?date|transaction|action$|buysell|datetime|exdate|direction)/;
const CASH_WORDS = /\b(cash|sweep|money market|bank deposit|core position|pending activity)\b/i;

/** Reads a table with a symbol and a quantity in each row. Rows of one symbol, such as tax lots, are added up. */
export async function readHoldings(file: string, conventions: Conventions = {}): Promise<Holdings> {
  return (await readPositions(file, conventions)).holdings;
}

/** Reads a broker's export of positions, with its titles, further tables, rows of cash, totals and footers. */
export async function readPositions(file: string, conventions: Conventions = {}): Promise<Positions> {
  const statement = await readStatement(file, {
    ...conventions,
    columns: COLUMNS,
    required: ["symbol", "quantity"],
  });
  const skipped: Skipped[] = [...statement.skipped];
  const holdings = new Map<string, number>();
  const cashRows: { name: string; amount: number }[] = [];
  const hasPositions = !statement.tables.every(listsTransactions);
  for (const table of statement.tables) {
    if (hasPositions && listsTransactions(table)) {
      if (table.rowCount > 0) skipped.push({ line: table.line(0), kind: "table", text: "transactions" });
      continue;
    }
    for (const { name, amount, isCash } of readRows(table)) {
      if (isCash) cashRows.push({ name, amount });
      else holdings.set(name, (holdings.get(name) ?? 0) + amount);
    }
  }
  const listed = cashRows.map(({ name, amount }) => `${name} (${amount})`).join(", ");
  return {
    holdings: Object.fromEntries(holdings),
    cash: cashRows.length > 0 ? sum(cashRows.map(({ amount }) => amount)) : undefined,
    notes: [...(listed ? [`Taken as cash in ${file}: ${listed}.`] : []), ...describeSkipped(file, skipped)],
  };
}

function listsTransactions({ header }: PositionTable): boolean {
  return header.cells.some((heading) => TRANSACTIONS.test(plainHeading(heading)));
}

/** `amount` is in shares, or for a row of cash in money. */
function* readRows(table: PositionTable): Generator<{ name: string; amount: number; isCash: boolean }> {
  const isAmount = plainHeading(table.header.cells[table.indexOf("quantity")]) === "amount";
  if (isAmount && !(table.has("price") && table.has("value"))) {
    throw new InputError(
      `${table.file} has an "amount", which could be shares or money. If it is shares, name it "quantity".`,
    );
  }
  const quantities = table.numbers("quantity");
  for (let row = 0; row < table.rowCount; row++) {
    // Interactive Brokers lists each lot below its position's sum.
    if (table.textOrEmpty(row, "detail") === "Lot") continue;
    const symbol = table.text(row, "symbol");
    const quantity = quantities[row];
    const cash = readCash(table, row, quantity);
    if (cash !== undefined) {
      yield { ...cash, isCash: true };
      continue;
    }
    if (symbol === "") throw missingSymbol(table, row);
    if (Number.isNaN(quantity) || table.text(row, "quantity").includes("%")) {
      throw table.error(row, `${symbol} has no number of shares. Give one, or remove the row.`);
    }
    const isShort = /^short/i.test(table.textOrEmpty(row, "side")) && quantity > 0;
    yield { name: symbol, amount: isShort ? -quantity : quantity, isCash: false };
  }
}

/** A row is cash if it says so, and is not priced as shares are. CASH and USD are also tickers. */
function readCash(
  table: PositionTable,
  row: number,
  quantity: number,
): { name: string; amount: number } | undefined {
  const symbol = table.text(row, "symbol");
  const cells = table.cells(row);
  const label = cells.find((cell) => CASH_WORDS.test(cell));
  const isCore = symbol.endsWith("**");
  if (label === undefined && !isCore) return undefined;
  const [price, value] = (["price", "value"] as const).map((name) =>
    table.has(name) ? table.select([row]).numbers(name)[0] : NaN,
  );
  const isUnnamed = isMissing(symbol) || (label === symbol && !/^[A-Z]+$/.test(symbol));
  const isAtPar = price === 1 || (Number.isNaN(price) && (Number.isNaN(quantity) || value === quantity));
  const isCurrency = cells.includes(`${symbol} CASH`);
  // "Cash" is also a type of account, which a row of shares may name.
  const isAccountType =
    cells.every((cell) => !CASH_WORDS.test(cell) || /^cash$/i.test(cell)) && label !== symbol;
  const isCash = isAccountType
    ? isMissing(symbol) && Number.isNaN(quantity)
    : (isUnnamed && Number.isNaN(price)) || isAtPar || isCurrency;
  if (!isCash && !isCore) return undefined;
  const amount = Number.isNaN(value) ? quantity : value;
  if (Number.isNaN(amount))
    throw table.error(row, "the row of cash has no amount. Give one, or remove the row.");
  return { name: isMissing(symbol) ? (label ?? "") : symbol, amount };
}
