import { InputError } from "../../core/errors.js";
import { isMissing } from "../files/number.js";
import { loosely } from "../files/symbols.js";
import type { Table } from "../files/table.js";
import { isCurrency, isSameUnit } from "./units.js";

export const CURRENCY_HEADINGS: readonly string[] = ["currency", "ccy", "currency code"];

/** What a folder says of its prices before they are read. */
export interface PriceCurrencies {
  /** From `securities.csv`, by `loosely(symbol)`. */
  readonly currencies?: ReadonlyMap<string, string>;
  /** Of the other symbols, from `credence.json`. */
  readonly usualCurrency?: string;
}

export function statedCurrency(
  symbol: string,
  { currencies, usualCurrency }: PriceCurrencies,
): string | undefined {
  return currencies?.get(loosely(symbol)) ?? usualCurrency;
}

/** A table's column of currencies. Undefined in a blank cell. */
export function readCurrencies<Name extends string>(table: Table<Name | "currency">): (string | undefined)[] {
  if (!table.has("currency")) return [];
  return table.texts("currency").map((code, row) => {
    if (isMissing(code)) return undefined;
    if (isCurrency(code)) return code;
    throw table.cellError(row, "currency", "is not a currency's code. Write it as USD, or as GBp for pence.");
  });
}

/** The currency of each symbol that has one. */
export function currenciesBySymbol(
  rows: Iterable<{ symbol: string; currency?: string }>,
): Map<string, string> {
  const stated = new Map<string, string>();
  for (const { symbol, currency } of rows) {
    if (currency === undefined) continue;
    const earlier = stated.get(symbol) ?? currency;
    if (!isSameUnit(earlier, currency))
      throw new InputError(
        `The data has ${symbol} in both ${earlier} and ${currency}. Put its prices in one, and state that.`,
      );
    stated.set(symbol, currency);
  }
  return stated;
}

/**
 * Refuses a dividend in a currency other than its prices', where a cell such as `0.5 USD` or a `currency` column
 * names one. Where `expected` does not know that of a row's prices, a column of one currency throughout is taken for it.
 */
export function checkDividendCurrency<Name extends string>(
  table: Table<Name | "currency">,
  column: number,
  amounts: ArrayLike<number>,
  expected: (row: number) => string | undefined,
): void {
  const codes = readCurrencies(table);
  let assumed: string | undefined;
  for (let row = 0; row < amounts.length; row++) {
    if (!(amounts[row] > 0)) continue;
    const inCell = /\b[A-Z]{3}\b/.exec(table.text(row, column))?.[0];
    const code = inCell ?? codes[row];
    if (code === undefined) continue;
    if (inCell === undefined) assumed ??= code;
    const own = expected(row) ?? assumed;
    if (own && isSameUnit(code, own)) continue;
    const prices = own ? `the prices are in ${own}` : 'securities.csv gives no "currency" for the prices';
    throw table.cellError(
      row,
      column,
      `is in ${code}, and ${prices}. Give the amount in the currency of the prices.`,
    );
  }
}
