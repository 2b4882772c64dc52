import type { Broker } from "../account/broker.js";
import type { PositionRecord } from "../account/positions.js";
import { profitBySymbol, type SymbolProfit } from "../analytics/profit.js";
import { History } from "../market/history.js";

/** Profit by symbol up to the broker's latest close, with the sectors as known then. */
export function measureProfit({ ledger, closes, index, settings: { market } }: Broker): SymbolProfit[] {
  const { positions } = ledger;
  const open = ledger.held.map(
    (id): PositionRecord => positions.readOpen(id, ledger.shares(id) * closes.at(id, index), index),
  );
  const history = new History(market, index);
  return profitBySymbol([positions.replayClosed(), open], market.symbols, (symbol) => history.sector(symbol));
}
