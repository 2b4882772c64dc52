import { symbolFinder } from "../../data/files/symbols.js";
import type { Market } from "../../data/market.js";
import { Desk } from "../../engine/desk.js";
import { unknownSymbol } from "../../engine/symbol-table.js";
import { InputError } from "../../math/errors.js";
import type { Settings } from "../settings.js";
import type { Holdings } from "./holdings.js";

/**
 * The user's account at the close of a calendar index. Its broker can take that day again, which fills the
 * waiting orders at the close and changes nothing else.
 */
export function liveDesk(settings: Settings, index: number, holdings: Holdings, cash: number): Desk {
  const { market } = settings;
  const riskFreeRates = new Float64Array(market.days.length);
  const desk = new Desk({ ...settings, market: atTheClose(market, index), cash, riskFreeRates });
  const find = symbolFinder(market.symbols);
  for (const [name, quantity] of Object.entries(holdings)) {
    if (quantity === 0) continue;
    const id = market.symbols.indexOf(find(name) ?? unknownSymbol(name, market, "The holdings have"));
    const { firstIndex, delistedIndex } = market.securities[id];
    if (index < firstIndex || index >= delistedIndex) {
      throw new InputError(
        `The holdings have ${name}, which has no price on ${market.dates[index]}. Update the data, or remove the holding.`,
      );
    }
    desk.broker.ledger.fill(desk.broker.ledger.positions[id], quantity, 0, 0);
  }
  desk.broker.advanceTo(index);
  if (desk.broker.equity > 0) return desk;
  throw new InputError(
    `The holdings and cash are worth ${desk.broker.equity}, so there is nothing to invest.`,
  );
}

/** Without opens, and without that day's splits and dividends, which the user's holdings have had already. */
function atTheClose(market: Market, index: number): Market {
  const securities = market.securities.map((security) => ({
    ...security,
    open: undefined,
    actions: security.actions.filter(({ bar }) => security.days[bar] < market.days[index]),
  }));
  return { ...market, securities };
}
