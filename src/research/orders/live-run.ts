import { CloseFill } from "../../account/fill-model.js";
import { InputError } from "../../core/errors.js";
import { symbolFinder } from "../../data/files/symbols.js";
import { openRun, type Run } from "../../engine/run.js";
import { SymbolTable } from "../../market/symbol-table.js";
import type { Settings } from "../settings.js";
import type { Holdings } from "./holdings.js";

/** The user's account at the close of a calendar index. Its orders are priced at that same close. */
export function openLiveRun(settings: Settings, index: number, holdings: Holdings, cash: number): Run {
  const { market } = settings;
  const run = openRun({ ...settings, cash, fills: new CloseFill(market) });
  const { broker } = run;
  broker.advanceTo(index);
  const find = symbolFinder(market.symbols);
  for (const [name, quantity] of Object.entries(holdings)) {
    if (quantity === 0) continue;
    const symbolId = SymbolTable.of(market).require(find(name) ?? name, "The holdings have");
    const security = market.securities[symbolId];
    if (index < security.firstIndex || index >= security.delistedIndex) {
      throw new InputError(
        `The holdings have ${name}, which has no price on ${market.dates[index]}. Update the data, or remove the holding.`,
      );
    }
    broker.ledger.apply(index, {
      type: "deposit",
      symbolId,
      quantity,
      price: broker.closes.at(symbolId, index),
      cash: 0,
    });
  }
  broker.markToMarket();
  if (broker.equity > 0) return run;
  throw new InputError(`The holdings and cash are worth ${broker.equity}, so there is nothing to invest.`);
}
