import type { Broker } from "../account/broker.js";
import { profitBySymbol, type SymbolProfit } from "../analytics/profit.js";
import { History } from "../market/history.js";

/** Profit by symbol up to the broker's latest close, with the sectors as known then. */
export function measureProfit({ ledger, closes, index, settings: { market } }: Broker): SymbolProfit[] {
  const { positions } = ledger;
  // A correction may leave a fee on a symbol that is no longer held.
  const open = market.symbols
    .map((_, id) =>
      positions.readOpen(id, ledger.shares(id) && ledger.shares(id) * closes.at(id, index), index),
    )
    .filter(({ shares, fees }) => shares !== 0 || fees !== 0);
  const history = new History(market, index);
  return profitBySymbol([positions.replayClosed(), open], market.symbols, (symbol) => history.sector(symbol));
}
