import type { Broker } from "../../account/broker.js";
import type { Fill } from "../../account/events.js";
import { OrderRecord } from "../../account/order.js";
import { splitsUpTo } from "../../data/adjustment.js";
import { indexUpTo, parseDay } from "../../data/day.js";
import { SymbolTable } from "../../market/symbol-table.js";
import { sum } from "../../math/statistics.js";
import type { AccountHistory, Booking, PaperDay, ReportedFill, StoredFill } from "./record.js";

/** A fill with no order may be the late execution of one whose simulated fill is up to this many recorded days before. */
const LATEST_EXECUTION_DAYS = 5;

interface Pending extends ReportedFill {
  /** Its place among all of the account's reported fills. */
  readonly number: number;
  readonly symbolId: number;
}

/** What became of a broker's fills on one day. */
export type Reconciliation = Pick<PaperDay, "isReported" | "bookings" | "notes">;

/** Books a broker's fills in place of the simulated ones. Those for days on record become corrections on the next day. */
export class ReportedFills {
  readonly #broker: Broker;
  readonly #history: AccountHistory;
  #pending: Pending[];
  /** The simulated fills that have been corrected, by date, symbol and side. */
  readonly #corrected = new Set<string>();
  #bookings: Booking[] = [];
  #notes: string[] = [];

  constructor(broker: Broker, history: AccountHistory) {
    this.#broker = broker;
    this.#history = history;
    const bookings = history.days.flatMap(({ bookings = [] }) => bookings);
    const booked = new Set(bookings.map(({ fill }) => fill));
    const ids = SymbolTable.of(broker.settings.market);
    this.#pending = history.fills.flatMap((fill, number) =>
      booked.has(number) ? [] : [{ ...fill, number, symbolId: ids.require(fill.symbol, "The fills have") }],
    );
    for (const { fill, corrects } of bookings)
      if (corrects) this.#corrected.add(sideKey(corrects, history.fills[fill]));
  }

  get pendingCount(): number {
    return this.#pending.length;
  }

  /** Takes the broker through a day that is not on record. */
  advanceTo(index: number): Reconciliation {
    const broker = this.#broker;
    const date = broker.settings.market.dates[index];
    const due = this.#pending.filter((fill) => fill.date <= date);
    const isReported = broker.index >= 0 && date <= this.#history.reportedThrough;
    this.#pending = this.#pending.filter((fill) => fill.date > date);
    [this.#bookings, this.#notes] = [[], []];
    broker.advanceTo(index, () => {
      const recorded = this.#history.days.at(-1)?.date ?? "";
      for (const fill of due) if (fill.date <= recorded) this.#correct(fill, this.#findSimulated(fill));
      if (!isReported) broker.fillOrders();
      else
        broker.filler.shadowOrders((simulated) =>
          this.#trade(
            due.filter((fill) => fill.date > recorded),
            simulated,
          ),
        );
    });
    return {
      ...(isReported && { isReported }),
      ...(this.#bookings.length > 0 && { bookings: this.#bookings }),
      ...(this.#notes.length > 0 && { notes: this.#notes }),
    };
  }

  #trade(fills: Pending[], simulated: ReadonlyMap<OrderRecord, number>): void {
    const { orders, settings } = this.#broker;
    const filled = new Set<OrderRecord>();
    // An export may list an exit before its entry, so the fills that have an order go first.
    while (fills.length > 0) {
      const next = fills.findIndex((fill) => this.#findOrder(fill, simulated));
      const [fill] = fills.splice(Math.max(next, 0), 1);
      const order = this.#findOrder(fill, simulated);
      const late = order ? undefined : this.#findSimulated(fill);
      if (late) this.#correct(fill, late);
      else this.#book(fill, order, order && simulated.get(order));
      if (order) filled.add(order);
    }
    for (const order of simulated.keys()) {
      if (order.status !== "open") continue;
      const what = `${order.kind} order for ${order.quantity} ${settings.market.symbols[order.symbolId]}`;
      if (order.kind !== "market") {
        if (!filled.has(order))
          this.#notes.push(
            `The fills have nothing for the ${what}, which the price reached. It still rests.`,
          );
        continue;
      }
      orders.close(order, filled.has(order) ? "partly-filled" : "cancelled");
      this.#notes.push(`The fills leave a ${what} undone, and it is cancelled.`);
    }
  }

  /** The open order that a fill most likely belongs to: a market order, or else the nearest that the price reached. */
  #findOrder(
    { symbolId, quantity, price }: Pending,
    simulated: ReadonlyMap<OrderRecord, number>,
  ): OrderRecord | undefined {
    const { orders, settings, index } = this.#broker;
    const distance = (order: OrderRecord): number =>
      order.kind === "market" ? -1 : Math.abs((simulated.get(order) ?? (order.stop || order.limit)) - price);
    const isReached = (order: OrderRecord): boolean =>
      simulated.has(order) ||
      (order.kind !== "trailing-stop" && settings.fills.countQuietDays(order, index) === 0);
    const candidates = orders
      .findOpen(symbolId)
      .filter((order) => order.quantity * quantity > 0 && isReached(order));
    return candidates.sort((a, b) => distance(a) - distance(b))[0];
  }

  #book(
    { number, symbol, symbolId, quantity, price, fee }: Pending,
    given: OrderRecord | undefined,
    simulatedPrice?: number,
  ): void {
    const { orders, filler, settings, index } = this.#broker;
    if (!given) this.#notes.push(`The fill of ${quantity} ${symbol} had no order.`);
    else if (Math.abs(quantity) < Math.abs(given.quantity) * (1 - 1e-9))
      orders.resize(given, given.quantity - quantity);
    else orders.close(given, "filled");
    const order = given ?? new OrderRecord(symbolId, "market");
    const atOpen = given?.kind === "market" && !given.atClose;
    const quote = (atOpen && settings.fills.quotes(index)[symbolId]) || price;
    const fill: Fill = { type: "fill", order, quantity, price, quote, fee };
    filler.record(fill);
    filler.exits.follow(fill);
    this.#bookings.push({ fill: number, ...(simulatedPrice !== undefined && { simulatedPrice }) });
  }

  /** The latest recorded day, up to a fill's, that has simulated fills of its symbol and side. */
  #findSimulated(fill: Pending): { date: string; fills: StoredFill[] } | undefined {
    const recent = this.#history.days.filter(({ date }) => date <= fill.date).slice(-LATEST_EXECUTION_DAYS);
    for (const { date, events, isReported } of recent.reverse()) {
      if (isReported || (date < fill.date && this.#corrected.has(sideKey(date, fill)))) continue;
      const fills = events.filter(
        (event): event is StoredFill =>
          event.type === "fill" && event.symbol === fill.symbol && event.quantity * fill.quantity > 0,
      );
      if (fills.length > 0) return { date, fills };
    }
    return undefined;
  }

  /** Books the difference between a fill and the simulated ones that it replaces, unless an earlier fill has replaced them. */
  #correct(fill: Pending, simulated: { date: string; fills: StoredFill[] } | undefined): void {
    const { ledger, filler, settings, index } = this.#broker;
    const { symbolId, quantity, price, fee } = fill;
    const { days, actions } = settings.market.securities[symbolId];
    const splitsBy = (date: string): number => splitsUpTo(actions, indexUpTo(days, parseDay(date)));
    const splitsSince = (date: string): number => splitsBy(settings.market.dates[index]) / splitsBy(date);
    const { date = fill.date, fills = [] } = simulated ?? {};
    const undone = this.#corrected.has(sideKey(date, fill)) ? [] : fills;
    if (simulated) this.#corrected.add(sideKey(date, fill));
    const total = (of: readonly StoredFill[], read: (fill: StoredFill) => number): number =>
      sum(of.map(read));
    ledger.apply(index, {
      type: "correction",
      symbolId,
      quantity: quantity * splitsSince(fill.date) - total(undone, (old) => old.quantity) * splitsSince(date),
      price: price / splitsSince(fill.date),
      cash: total(undone, (old) => old.quantity * old.price + old.fee) - (quantity * price + fee),
    });
    filler.exits.review([symbolId]);
    const simulatedPrice =
      total(fills, (old) => old.quantity * old.price) / total(fills, (old) => old.quantity);
    this.#bookings.push({ fill: fill.number, ...(simulated && { simulatedPrice, corrects: date }) });
    const what = `The fill of ${quantity} ${fill.symbol} on ${fill.date}`;
    this.#notes.push(
      simulated
        ? `${what} corrects the simulated one of ${date}.`
        : `${what} had no order, and is booked as a correction.`,
    );
  }
}

function sideKey(date: string, { symbol, quantity }: ReportedFill): string {
  return `${date} ${quantity > 0} ${symbol}`;
}
