import { type LedgerEvent, NO_SYMBOL } from "../../account/events.js";
import { OrderRecord } from "../../account/order.js";
import { restoreOrders, type SavedOrder, saveOrders } from "../../account/saved-orders.js";
import { append } from "../../core/lists.js";
import { indexUpTo, parseDay } from "../../data/day.js";
import type { Playback, Run } from "../../engine/run.js";
import type { Schedule } from "../../market/schedule.js";
import { SymbolTable } from "../../market/symbol-table.js";
import { ORDER_TERMS } from "../orders/planned.js";
import type { AccountHistory, PaperDay, StoredEvent } from "./record.js";
import { type Reconciliation, ReportedFills } from "./reported-fills.js";

/** Quantities and prices that differ by less than this share are the same decision. */
const TOLERANCE = 1e-6;

/**
 * Takes a run through an account's recorded days, and on through new ones. On a recorded day the stages run as ever, which
 * rebuilds their state, but the ledger and the orders are the record's.
 */
export class Player implements Playback {
  /** The days that were not on record. */
  readonly newDays: PaperDay[] = [];
  /** The first recorded day on which the strategy would now order otherwise. */
  divergedOn: string | undefined;
  readonly reported: ReportedFills;
  /** The calendar index of the last recorded day, or −1. */
  readonly lastRecorded: number;
  readonly #run: Run;
  readonly #ids: SymbolTable;
  readonly #endsPeriods: boolean;
  /** By calendar index. A day that the data has since lost counts with the one before. */
  readonly #recorded = new Map<number, PaperDay[]>();
  #events: StoredEvent[] = [];
  #standing: SavedOrder[] = [];
  #reconciliation: Reconciliation = {};
  #isRebalance = false;
  #isPostponed = false;

  constructor(run: Run, history: AccountHistory, firstIndex: number, rebalance: Schedule) {
    const { market } = run.settings;
    this.#run = run;
    this.#ids = SymbolTable.of(market);
    this.#endsPeriods = String(rebalance).endsWith("-end");
    this.reported = new ReportedFills(run.broker, history);
    for (const day of history.days) {
      append(this.#recorded, Math.max(indexUpTo(market.days, parseDay(day.date)), firstIndex), day);
    }
    this.lastRecorded = Math.max(-1, ...this.#recorded.keys());
    run.broker.ledger.onEvent = (event) => this.#events.push(storeEvent(event, market.symbols));
  }

  /** A period that a holiday ended early was not known to have ended. Its rebalance comes a day late. */
  rebalances(index: number, isDue: boolean): boolean {
    const day = this.#recorded.get(index)?.at(-1);
    const wasMissed = this.#endsPeriods && isDue && day?.isLatest === true && !day.isRebalance;
    this.#isRebalance = (isDue || this.#isPostponed) && !wasMissed;
    this.#isPostponed = wasMissed;
    return this.#isRebalance;
  }

  settle(index: number): void {
    const { broker } = this.#run;
    this.#events = [];
    if (index > this.lastRecorded) {
      this.#reconciliation = this.reported.advanceTo(index);
      this.#standing = saveOrders(broker);
      if (this.divergedOn && index === this.lastRecorded + 1) broker.filler.exits.review(broker.ledger.held);
      return;
    }
    const days = this.#recorded.get(index) ?? [];
    const events = days.flatMap((day) => day.events).map((event) => this.#loadEvent(event));
    broker.replay(index, events);
    const day = days.at(-1);
    this.#standing = day?.standing ?? saveOrders(broker);
    restoreOrders(broker, this.#standing, this.#ids);
    // The risk models are asked for their exits as they were on that day, to see whether they would give others now.
    const traded = events.flatMap((event) => (event.type === "fill" ? event.order.symbolId : []));
    broker.filler.exits.review(new Set(traded));
  }

  /** Call it once the stages have decided on a day. */
  finishDay(index: number): void {
    const { broker, settings } = this.#run;
    const { dates } = settings.market;
    const orders = saveOrders(broker);
    if (index > this.lastRecorded) {
      this.newDays.push({
        date: dates[index],
        equity: broker.equity,
        cash: broker.ledger.cash,
        unitValue: broker.unitValue,
        isRebalance: this.#isRebalance,
        isLatest: index === dates.length - 1,
        events: this.#events,
        ...this.#reconciliation,
        standing: this.#standing,
        orders,
        lastOrderId: broker.orders.lastId,
      });
      return;
    }
    const day = this.#recorded.get(index)?.at(-1);
    const recorded = day?.orders ?? this.#standing;
    if (!areSame(orders, recorded)) this.divergedOn ??= dates[index];
    restoreOrders(broker, recorded, this.#ids);
    if (!day) return;
    broker.orders.lastId = day.lastOrderId;
    // Revised prices change no figure that is on record.
    this.#run.journal.curves.restate(day.equity, day.unitValue);
  }

  #loadEvent(event: StoredEvent): LedgerEvent {
    const symbolId = event.symbol === undefined ? NO_SYMBOL : this.#ids.require(event.symbol);
    if (event.type !== "fill") return { ...event, symbolId, price: event.price ?? Number.NaN };
    const { quantity, price, quote, fee, kind, orderId } = event;
    const order = Object.assign(new OrderRecord(symbolId, kind), { id: orderId });
    return { type: "fill", order, quantity, price, quote, fee };
  }
}

function storeEvent(event: LedgerEvent, symbols: readonly string[]): StoredEvent {
  if (event.type === "fill") {
    const { type, order, quantity, price, fee, quote } = event;
    return {
      type,
      symbol: symbols[order.symbolId],
      quantity,
      price,
      fee,
      quote,
      orderId: order.id,
      kind: order.kind,
    };
  }
  const { type, symbolId, quantity, price, cash } = event;
  return { type, symbol: symbols[symbolId], quantity, price: Number.isNaN(price) ? undefined : price, cash };
}

/** Whether two orders have the same terms, whatever their ids. */
export function isSameOrder(a: SavedOrder, b: SavedOrder): boolean {
  return (["symbol", "kind", "quantity", ...ORDER_TERMS] as const).every((field) => {
    const [x, y] = [a[field], b[field]];
    return (
      x === y ||
      (typeof x === "number" && typeof y === "number" && Math.abs(x - y) <= TOLERANCE * Math.abs(y))
    );
  });
}

function areSame(ours: readonly SavedOrder[], theirs: readonly SavedOrder[]): boolean {
  const sort = (orders: readonly SavedOrder[]): SavedOrder[] =>
    orders.toSorted((a, b) => (a.symbol === b.symbol ? 0 : a.symbol < b.symbol ? -1 : 1));
  const others = sort(theirs);
  return ours.length === theirs.length && sort(ours).every((order, i) => isSameOrder(order, others[i]));
}
