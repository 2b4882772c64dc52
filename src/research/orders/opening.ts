import { InputError } from "../../core/errors.js";
import { symbolFinder } from "../../data/files/symbols.js";
import { latestBar, type Market } from "../../data/market.js";
import { SymbolTable } from "../../market/symbol-table.js";
import type { Holdings } from "./holdings.js";

/** The user's holdings by symbol id, checked for an account that opens at the close of a calendar index. */
export function findHoldings(
  market: Market,
  index: number,
  holdings: Holdings,
  cash: number,
): Map<number, number> {
  const find = symbolFinder(market.symbols);
  const shares = new Map<number, number>();
  let equity = cash;
  for (const [name, quantity] of Object.entries(holdings)) {
    if (quantity === 0) continue;
    const id = SymbolTable.of(market).require(find(name) ?? name, "The holdings have");
    const security = market.securities[id];
    if (index < security.firstIndex || index >= security.delistedIndex) {
      throw new InputError(
        `The holdings have ${name}, which has no price on ${market.dates[index]}. Update the data, or remove the holding.`,
      );
    }
    shares.set(id, (shares.get(id) ?? 0) + quantity);
    equity += quantity * security.close[latestBar(security, index)];
  }
  if (equity > 0) return shares;
  throw new InputError(`The holdings and cash are worth ${equity}, so there is nothing to invest.`);
}
