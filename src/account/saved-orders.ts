import type { SymbolTable } from "../market/symbol-table.js";
import type { Broker } from "./broker.js";
import { OrderRecord, type PlacedOrder } from "./order.js";

/** An open order as plain data, with all that is needed to put it back in a book. */
export interface SavedOrder extends Omit<PlacedOrder, "status"> {
  /** Set for a symbol's plain market order, into which later ones are merged. */
  readonly isPlain?: boolean;
  readonly servesTarget?: boolean;
  /** The id of the other exit of the same entry. */
  readonly sibling?: number;
  /** For a risk model's exit: the model's place among those that have exits. */
  readonly rule?: number;
}

/** Oldest first. */
export function saveOrders({ orders, filler, settings }: Broker): SavedOrder[] {
  return orders.listOpen().map((order) => {
    const { status: _, ...saved } = order.describe(settings.market.symbols);
    const { symbolId, servesTarget, sibling, rule } = order;
    return {
      ...saved,
      ...(!orders.findResting(symbolId).includes(order) && { isPlain: true }),
      ...(servesTarget && { servesTarget }),
      ...(sibling?.status === "open" && { sibling: sibling.id }),
      ...(rule && { rule: filler.exits.rules.indexOf(rule) }),
    };
  });
}

/** Makes these the book's only open orders. An exit whose risk model is gone stays, as an exit of its own. */
export function restoreOrders(
  { orders, filler }: Broker,
  saved: readonly SavedOrder[],
  ids: SymbolTable,
): void {
  for (const order of orders.listOpen()) orders.close(order, "cancelled");
  const { lastId } = orders;
  const records = new Map<number, OrderRecord>();
  for (const order of saved) {
    orders.lastId = order.id - 1;
    const symbolId = ids.require(order.symbol);
    if (order.isPlain) {
      orders.placeMarket(symbolId, order.quantity);
      continue;
    }
    const record = new OrderRecord(symbolId, order.kind);
    record.takeTerms(order);
    record.servesTarget = order.servesTarget ?? false;
    record.rule = order.rule === undefined ? undefined : filler.exits.rules[order.rule];
    record.sibling = records.get(order.sibling ?? 0);
    if (record.sibling) record.sibling.sibling = record;
    records.set(order.id, record);
    orders.placeResting(record);
  }
  orders.lastId = Math.max(lastId, orders.lastId);
}
