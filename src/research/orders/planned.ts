import type { Broker } from "../../account/broker.js";
import type { Order, OrderKind } from "../../account/order.js";
import type { Run } from "../../engine/run.js";
import { SymbolTable } from "../../market/symbol-table.js";

export const ORDER_TERMS = ["limit", "stop", "trail", "at", "expiresBars", "stopLoss", "takeProfit"] as const;

/** A symbol that is held, or has a target. */
export interface PlannedPosition {
  readonly symbol: string;
  /** The latest close. */
  readonly price: number;
  readonly held: number;
  readonly weight: number;
  /** Left out where nothing set a target for it at this close. */
  readonly target?: number;
}

/** An order to give a broker. `kind` is left out for a market order. */
export interface PlannedOrder extends Order {
  readonly kind?: OrderKind;
  /** The latest close. */
  readonly price: number;
  /** The fee and slippage, in cash, if it filled at that price. */
  readonly cost: number;
}

/** The account at its latest close, with the targets that were set there. */
export function listPlannedPositions({ account, broker, journal, settings }: Run): PlannedPosition[] {
  const [latest] = journal.targets.read(Math.max(journal.targets.length - 1, 0));
  const targets =
    latest?.date === settings.market.dates[broker.index] ? latest.weights : new Map<string, number>();
  return [...new Set([...account.symbols, ...targets.keys()])]
    .filter((symbol) => targets.get(symbol) || account.quantity(symbol) !== 0)
    .sort()
    .map((symbol) => ({
      symbol,
      price: account.price(symbol),
      held: account.quantity(symbol),
      weight: account.weight(symbol),
      target: targets.get(symbol),
    }));
}

/** An order with its terms, and what it would cost at the broker's latest close. */
export function planOrder(
  order: Order & { readonly kind?: OrderKind },
  { settings, closes, index, filler }: Broker,
): PlannedOrder {
  const { symbol, quantity, kind = "market", limit, stop } = order;
  const id = SymbolTable.of(settings.market).require(symbol);
  const price = closes.at(id, index);
  return {
    symbol,
    quantity,
    ...(kind !== "market" && { kind }),
    ...Object.fromEntries(
      ORDER_TERMS.flatMap((term) => (order[term] === undefined ? [] : [[term, order[term]]])),
    ),
    price,
    cost: filler.estimateCost(id, quantity, price, limit === undefined || stop !== undefined),
  };
}
