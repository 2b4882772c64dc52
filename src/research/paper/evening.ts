import type { Broker } from "../../account/broker.js";
import type { Trade } from "../../account/event-log.js";
import type { SavedOrder } from "../../account/saved-orders.js";
import type { StageSet } from "../../engine/strategy/stage-set.js";
import { type PlannedOrder, planOrder } from "../orders/planned.js";
import { isSameOrder } from "./player.js";
import type { PaperDay, ReportedFill } from "./record.js";

// What an account's days say to do tonight.

export interface PaperOrder extends PlannedOrder {
  /** The same from evening to evening. */
  readonly id: number;
  /** Against the evening before. A `resting` order needs nothing done. */
  readonly state: "new" | "changed" | "resting";
}

/** A broker's fill beside the simulated one. */
export interface Slippage extends ReportedFill {
  /** Left out where the simulation had no such fill. */
  readonly simulatedPrice?: number;
  /** What the broker's price cost beyond the simulated one, in cash; negative where it was better. */
  readonly slippage?: number;
}

/** The open orders: market sales, market purchases, and then those that rest. */
export function listOrders(days: readonly PaperDay[], broker: Broker): PaperOrder[] {
  const before = new Map(days.at(-2)?.orders.map((order) => [order.id, order]));
  const place = ({ kind, quantity }: SavedOrder): number => (kind !== "market" ? 2 : quantity > 0 ? 1 : 0);
  const sorted = days[days.length - 1].orders.toSorted(
    (a, b) => place(a) - place(b) || a.symbol.localeCompare(b.symbol, "en"),
  );
  return sorted.map((order) => {
    const earlier = before.get(order.id);
    // A broker counts down an order's days and moves its trailing stop by itself.
    const moved = { expiresBars: order.expiresBars, ...(order.trail && { stop: order.stop }) };
    const state = !earlier ? "new" : isSameOrder({ ...earlier, ...moved }, order) ? "resting" : "changed";
    return { ...planOrder(order, broker), id: order.id, state };
  });
}

/** The limits and stops of the evening before that have ended without a fill. */
export function listCancelled(days: readonly PaperDay[], broker: Broker): PlannedOrder[] {
  const { orders, events } = days[days.length - 1];
  const kept = new Set([
    ...orders.map(({ id }) => id),
    ...events.map((event) => (event.type === "fill" ? event.orderId : 0)),
  ]);
  const ended = days.at(-2)?.orders.filter(({ id, kind }) => kind !== "market" && !kept.has(id)) ?? [];
  return ended.map((order) => planOrder(order, broker));
}

export function listFills({ date, events }: PaperDay): Trade[] {
  return events.flatMap((event) => {
    if (event.type !== "fill") return [];
    const { symbol, quantity, price, fee } = event;
    return [{ date, symbol, quantity, price, fee }];
  });
}

export function listSlippage(days: readonly PaperDay[], fills: readonly ReportedFill[]): Slippage[] {
  return days.flatMap(({ bookings = [] }) =>
    bookings.map(({ fill: number, simulatedPrice }) => {
      const fill = fills[number];
      return simulatedPrice === undefined
        ? fill
        : { ...fill, simulatedPrice, slippage: fill.quantity * (fill.price - simulatedPrice) };
    }),
  );
}

/** Why an evening has no new order. */
export function explainQuiet(
  { equity, isRebalance }: PaperDay,
  { hasPortfolio, rules, risk, rebalance }: StageSet,
): string {
  if (equity <= 0) return "The account has no equity left.";
  const schedule = typeof rebalance === "number" ? `every ${rebalance} bars` : rebalance;
  const clauses = [
    hasPortfolio &&
      (isRebalance
        ? "the rebalance found the holdings at their targets"
        : `no rebalance is due (the schedule is ${schedule})`),
    rules.onBar && "onBar placed no order",
    risk.length > 0 && "no risk model changed a holding",
  ];
  return `${clauses
    .filter(Boolean)
    .join(", and ")
    .replace(/^(?!onBar)./, (letter) => letter.toUpperCase())}.`;
}
