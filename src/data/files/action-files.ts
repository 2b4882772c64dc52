import { InputError } from "../../core/errors.js";
import { append } from "../../core/lists.js";
import {
  CURRENCY_HEADINGS,
  checkDividendCurrency,
  type PriceCurrencies,
  statedCurrency,
} from "../currency/stated.js";
import type { Day } from "../day.js";
import { dataRange, requireDays } from "./dated-rows.js";
import type { ActionFile } from "./folder.js";
import { DATE_HEADINGS, SYMBOL_HEADINGS } from "./header.js";
import { parseSplit } from "./number.js";
import { type ReadOptions, readTable } from "./read-table.js";
import { loosely, missingSymbol } from "./symbols.js";

export const DIVIDEND_HEADINGS: readonly string[] = [
  ...["dividend", "dividends", "dividend amount", "div cash", "ex-dividend", "cash dividend"],
];
export const SPLIT_HEADINGS: readonly string[] = [
  ...["split", "splits", "stock splits", "split coefficient", "split factor", "split ratio"],
];

/** A row of `actions.csv`, or of a list of dividends or splits. An amount that is blank is left out. */
export interface StatedAction {
  readonly symbol: string;
  readonly day: Day;
  readonly split?: number;
  readonly dividend?: number;
  readonly delistingReturn?: number;
  /** The user wrote it, and so it overrides the price files. A vendor's list only adds to them. */
  readonly isCorrection: boolean;
  /** Its file and line. */
  readonly place: string;
}

/** By `loosely(symbol)`. */
export type StatedActions = ReadonlyMap<string, readonly StatedAction[]>;

/** Stands for the symbol of a list that names none, which is right only where the data has just one. */
export const ONLY_SYMBOL = "";

export function actionsFor(stated: StatedActions | undefined, symbol: string): StatedAction[] {
  return [...(stated?.get(loosely(symbol)) ?? []), ...(stated?.get(ONLY_SYMBOL) ?? [])];
}

export async function readActionFiles(
  files: readonly ActionFile[],
  options: ReadOptions & PriceCurrencies,
): Promise<StatedActions> {
  const stated = new Map<string, StatedAction[]>();
  for (const file of files) {
    for (const row of await readActionFile(file, options)) append(stated, loosely(row.symbol), row);
  }
  return stated;
}

async function readActionFile(
  { path, kind, symbol: ownSymbol = ONLY_SYMBOL }: ActionFile,
  options: ReadOptions & PriceCurrencies,
): Promise<StatedAction[]> {
  const columns = {
    date: [
      "ex date",
      "ex-dividend date",
      "ex/eff date",
      "execution date",
      "effective date",
      ...DATE_HEADINGS,
    ],
    symbol: SYMBOL_HEADINGS,
    split: [...SPLIT_HEADINGS, ...(kind === "splits" ? ["ratio", "factor", "value"] : [])],
    dividend: [
      ...DIVIDEND_HEADINGS,
      ...(kind === "dividends" ? ["amount", "cash amount", "cash", "value"] : []),
    ],
    delistingReturn: ["delisting_return", "dlret"],
    currency: CURRENCY_HEADINGS,
  };
  const whole = await readTable(path, { ...options, onTable: undefined, columns, required: ["date"] });
  const table = whole.slice(0, dataRange(whole, whole.indexOf("date"))[1]);
  const days = requireDays(table, "date");
  const amounts = (["split", "dividend", "delistingReturn"] as const).filter((name) => table.has(name));
  const isWide =
    amounts.length === 0 && kind !== "actions" && !table.has("symbol") && ownSymbol === ONLY_SYMBOL;
  if (amounts.length === 0 && !isWide) {
    throw new InputError(
      `${path} has no column named "split", "dividend" or "delisting_return". It needs one.`,
    );
  }
  const { cells } = table.header;
  const wideName = kind === "splits" ? "split" : "dividend";
  const sources = isWide
    ? [...cells.keys()]
        .filter((column) => column !== table.indexOf("date"))
        .map((column) => ({ name: wideName, column }))
    : amounts.map((name) => ({ name, column: table.indexOf(name) }));
  options.onTable?.(
    table,
    sources.map(({ column }) => column),
  );
  // yfinance saves its own list under the same name.
  const isCorrection = kind === "actions" && table.has("symbol") && !cells.includes("Stock Splits");
  return sources.flatMap(({ name, column }) => {
    const values = Array.from(table.numbers(column, name === "split" ? parseSplit : undefined));
    const symbolAt = (row: number): string =>
      isWide ? cells[column] : table.has("symbol") ? table.text(row, "symbol") : ownSymbol;
    if (name === "dividend")
      checkDividendCurrency(table, column, values, (row) => statedCurrency(symbolAt(row), options));
    return values.flatMap((amount, row) => {
      if (Number.isNaN(amount) || (amount === 0 && name === "split")) return [];
      if (amount < (name === "delistingReturn" ? -1 : 0)) {
        const range =
          name === "delistingReturn"
            ? "is below −1. Write a loss of 30% as -0.3."
            : "is below zero. Correct it.";
        throw table.cellError(row, column, range);
      }
      const symbol = symbolAt(row);
      if (table.has("symbol") && symbol === "") throw missingSymbol(table, row);
      return { symbol, day: days[row], [name]: amount, isCorrection, place: table.place(row) };
    });
  });
}
