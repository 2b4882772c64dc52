import type { Market } from "../data/market.js";
import { barOn, listAbsent } from "../market/calendar.js";
import { findShut } from "../market/closures.js";
import type { AccountMemory } from "./account-memory.js";
import type { BuyingPowerModel, Valuation } from "./buying-power.js";
import type { CostModel } from "./costs.js";
import type { Fill } from "./events.js";
import { Exits } from "./exits.js";
import type { FillModel, Moment } from "./fill-model.js";
import { Fills } from "./fills.js";
import { PRICE, PURCHASE_COUNT, PURCHASE_VALUE, QUANTITY, SALE_COUNT, SALE_VALUE } from "./kernels/layout.js";
import type { Ledger } from "./ledger.js";
import { OrderRecord } from "./order.js";
import type { OrderBook } from "./order-book.js";
import { CLOSES_ONLY, NO_RANGES, ORDERS_CUT, type Warn } from "./warnings.js";

export interface FillSettings {
  readonly market: Market;
  readonly costs: CostModel;
  readonly fills: FillModel;
  readonly buyingPower: BuyingPowerModel;
}

/** What the filler needs of the broker. */
interface Books extends Valuation {
  readonly memory: AccountMemory;
  readonly orders: OrderBook;
  /** The gross exposure, in cash, at the same close as `equity`. */
  readonly exposure: number;
  readonly warn: Warn;
}

/** An exit that a fill has just placed or moved, and the price from which it can fire. */
interface FreshExit {
  readonly order: OrderRecord;
  readonly from: number;
}

/** A resting order that trades, its price before slippage, and the price at which slippage stops, or NaN. */
interface Match {
  readonly order: OrderRecord;
  readonly quote: number;
  readonly worstPrice: number;
}

const MOMENTS: readonly Moment[] = ["open", "intraday", "close"];
const NONE: readonly Match[] = [];
/** A gap at the open takes less than this share off the orders of an account that is fully invested. */
const USUAL_CUT = 0.05;

/** Fills a day's orders: at the open, then inside the bar, then at the close. */
export class OrderFiller {
  /** Called with each fill once it is booked. */
  onFill: ((fill: Fill) => void) | undefined;
  /** Cutting orders by more than this share of equity gives a warning. */
  notableCut = 0;
  readonly exits: Exits;
  readonly #settings: FillSettings;
  readonly #books: Books;
  readonly #ledger: Ledger;
  readonly #orders: OrderBook;
  /** These are filled again for each moment's trades. */
  readonly #sales: Fills;
  readonly #purchases: Fills;
  /** A row for one exit, or for an estimate. */
  readonly #spare: Fills;
  #freshExits: FreshExit[] = [];
  /** Whether a sale is waiting today for its market to open. */
  #awaitsSale = false;

  constructor(settings: FillSettings, books: Books) {
    this.#settings = settings;
    this.#books = books;
    this.#ledger = books.ledger;
    this.#orders = books.orders;
    this.#sales = new Fills(books.memory, "sales");
    this.#purchases = new Fills(books.memory, "purchases");
    this.#spare = new Fills(books.memory, "spare");
    this.exits = new Exits(books.ledger, books.orders);
  }

  fillOrders(): void {
    const orders = this.#orders;
    if (orders.restingCount === 0 && !this.exits.hasRules) {
      this.#gather(NONE, true);
      this.#trade(NONE);
      return;
    }
    const { exits, others, expiring } = this.#scanResting();
    this.#gather(this.#match(others, "open"), true);
    this.#trade(this.#match(exits, "open"));

    // Inside the bar, the worse case is taken: stops come before targets, and no sale is in time to pay for a purchase.
    const cash = this.#ledger.cash;
    this.#fillExits([...exits.map((order) => ({ order, from: Number.NaN })), ...this.#freshExits]);
    this.#gather(this.#match(others, "intraday"), false);
    this.#trade(NONE, Math.max(this.#ledger.cash - cash, 0), false);
    this.#fillExits(this.#freshExits.filter(({ order }) => order.kind === "stop-loss"));

    this.fillAtClose(others);
    for (const order of expiring) orders.close(order, "expired");
  }

  /** Only these, with no day passing for the others. */
  fillMarketOrders(): void {
    const resting = this.#orders.listResting().filter(({ kind }) => kind === "market");
    this.#gather(this.#match(resting, "open"), true);
    this.#trade(NONE);
  }

  fillAtClose(orders: readonly OrderRecord[]): void {
    this.#gather(this.#match(orders, "close"), false);
    this.#trade(NONE);
    if (this.#freshExits.length > 0) this.#freshExits = [];
  }

  /**
   * In place of `fillOrders`, for a day whose fills are known from elsewhere. It moves the trailing stops and gives the price
   * at which each order would have filled, but books nothing. `book` is called before any order expires.
   */
  shadowOrders(book: (simulated: ReadonlyMap<OrderRecord, number>) => void): void {
    const { exits, others, expiring } = this.#scanResting();
    const matches: Match[] = [];
    for (const order of [...exits, ...others]) {
      const before = matches.length;
      for (const moment of MOMENTS)
        if (matches.length === before) matches.push(...this.#match([order], moment));
    }
    this.#gather(matches, true);
    const simulated = [this.#sales, this.#purchases].flatMap((fills) => {
      fills.price(this.#settings.costs, this.#books.index);
      return Array.from(
        { length: fills.count },
        (_, row) => [this.#findOrder(fills, row), fills.get(row, PRICE)] as const,
      );
    });
    book(new Map(simulated.sort(([a], [b]) => a.id - b.id)));
    for (const order of expiring) this.#orders.close(order, "expired");
  }

  /** The fee and slippage of a trade at this quote today, or for one that cannot slip only the fee. */
  estimateCost(symbolId: number, quantity: number, quote: number, slips: boolean): number {
    const order = new OrderRecord(symbolId, "market");
    const fills = this.#spare.clear().add(order, quantity, quote, slips ? Number.NaN : quote);
    fills.price(this.#settings.costs, this.#books.index);
    const { price, fee } = fills.read(0, order);
    return fee + quantity * (price - quote);
  }

  /** Books a fill as it is given, without touching any order. */
  record(given: Fill): void {
    const fill = this.#ledger.applyFill(this.#books.index, given);
    this.onFill?.(fill);
  }

  /** Finds the orders that today's prices may fill, and counts today's bar against those that expire. */
  #scanResting(): Record<"exits" | "others" | "expiring", OrderRecord[]> {
    const { fills, market } = this.#settings;
    const { index } = this.#books;
    const { watch } = this.#orders;
    const exits: OrderRecord[] = [];
    const others: OrderRecord[] = [];
    const expiring: OrderRecord[] = [];
    for (const order of watch.take(index)) {
      if (order.kind !== "market") this.#checkPrices(order.symbolId);
      if (order.quietUntil <= index) order.quietUntil = index + fills.countQuietDays(order, index);
      if (order.quietUntil === index) insertById(order.isExit ? exits : others, order);
      const expires = order.barsLeft < Infinity;
      watch.defer(order, expires ? index + 1 : Math.max(order.quietUntil, index + 1));
      if (!expires || barOn(market.securities[order.symbolId], market.days, index) < 0) continue;
      if (--order.barsLeft === 0) expiring.push(order);
    }
    return { exits, others, expiring };
  }

  #checkPrices(symbolId: number): void {
    const { open, high, low } = this.#settings.market.securities[symbolId];
    if (!open || !high || !low) this.#books.warn(open ? NO_RANGES : CLOSES_ONLY, [symbolId]);
  }

  /** Starts one moment's sales and purchases: the plain market orders if `withMarket`, and then the `matches`. */
  #gather(matches: readonly Match[], withMarket: boolean): void {
    this.#books.memory.reserve(this.#settings.market.symbols.length + 1 + matches.length);
    this.#sales.clear();
    this.#purchases.clear();
    if (withMarket) this.#gatherMarket();
    for (let i = 0; i < matches.length; i++) {
      const { order, quote, worstPrice } = matches[i];
      (order.quantity < 0 ? this.#sales : this.#purchases).add(order, order.quantity, quote, worstPrice);
    }
  }

  #gatherMarket(): void {
    const { marketCount } = this.#orders;
    this.#awaitsSale = false;
    if (marketCount === 0) return;
    const { memory, index } = this.#books;
    const sales = this.#sales;
    const purchases = this.#purchases;
    memory.quotes.set(this.#settings.fills.quotes(index));
    memory.run.gather(sales.address, purchases.address);
    const { cells, findings } = memory;
    sales.count = cells[findings + SALE_COUNT] | 0;
    sales.orderedValue = cells[findings + SALE_VALUE];
    purchases.count = cells[findings + PURCHASE_COUNT] | 0;
    purchases.orderedValue = cells[findings + PURCHASE_VALUE];
    if (sales.count + purchases.count < marketCount)
      this.#awaitsSale = this.#hasShutSale(this.#orders.listMarket());
  }

  #hasShutSale(orders: readonly OrderRecord[]): boolean {
    const { market } = this.#settings;
    const { index } = this.#books;
    const ids = orders.map(({ symbolId }) => symbolId);
    const absent = listAbsent(market, ids, index);
    return [...findShut(market, absent, index)].some((id) => this.#orders.marketShares(id) < 0);
  }

  /** The resting orders that trade in this part of the day. */
  #match(orders: readonly OrderRecord[], moment: Moment, from?: number): readonly Match[] {
    if (orders.length === 0) return NONE;
    const matches: Match[] = [];
    for (const order of orders) {
      if (order.status !== "open") continue;
      const slips = order.stop > 0;
      const quote = this.#settings.fills.match(order, this.#books.index, moment, from);
      if (Number.isNaN(quote)) continue;
      matches.push({ order, quote, worstPrice: order.limit > 0 && !slips ? quote : order.limit });
    }
    return matches;
  }

  #fillExits(exits: readonly FreshExit[]): void {
    this.#freshExits = [];
    for (const kind of ["stop-loss", "take-profit"]) {
      for (const { order, from } of exits) {
        if (order.kind === kind)
          this.#bookExits(this.#match([order], "intraday", from || undefined), Math.sign(order.quantity));
      }
    }
  }

  /**
   * Sales fill first, so that they can pay for the purchases if they are `inTime`. The purchases cannot use the cash that
   * is `heldBack`. An exit fills after the other orders on its side, since those may have closed its position.
   */
  #trade(exits: readonly Match[], heldBack = 0, inTime = true): void {
    const sales = this.#sales;
    const purchases = this.#purchases;
    if (sales.count + purchases.count + exits.length === 0) return;
    const { buyingPower, costs } = this.#settings;
    const books = this.#books;
    const ordered = sales.orderedValue + purchases.orderedValue;
    if (books.exposure + this.#ledger.traded + ordered > buyingPower.maxGross * books.equity) {
      buyingPower.limitExposure([sales, purchases], books);
    }
    const cash = this.#ledger.cash;
    sales.price(costs, books.index);
    let cut = this.#book(sales, false);
    this.#bookExits(exits, -1);
    buyingPower.afford(purchases, (inTime ? this.#ledger.cash : cash) - heldBack, books, costs);
    cut += this.#book(purchases, this.#awaitsSale);
    this.#bookExits(exits, 1);
    if (cut > this.notableCut * books.equity && cut > USUAL_CUT * ordered)
      books.warn(ORDERS_CUT, [], cut / books.equity);
  }

  /** Books the sales for a `side` of −1, or the purchases for 1. It goes one at a time, since each may shrink or cancel the next. */
  #bookExits(exits: readonly Match[], side: number): void {
    const fills = this.#spare;
    for (let i = 0; i < exits.length; i++) {
      const { order, quote, worstPrice } = exits[i];
      if (order.status !== "open" || order.quantity * side < 0) continue;
      fills.clear().add(order, order.quantity, quote, worstPrice);
      fills.price(this.#settings.costs, this.#books.index);
      this.#book(fills, false);
    }
  }

  /** What a fill leaves of its order is cancelled, unless it `waits` for more cash. Returns the value that was cancelled. */
  #book(fills: Fills, waits: boolean): number {
    const { count } = fills;
    if (count === 0) return 0;
    const orders = this.#orders;
    const { quoted } = this.#ledger;
    const listener = this.onFill ?? orders.onChange ?? this.#ledger.onEvent;
    if (waits || listener || orders.restingCount > 0 || this.exits.hasRules) {
      for (let row = 0; row < count; row++) this.#bookRow(fills, row, waits);
    } else {
      orders.clearMarket(fills);
      this.#ledger.applyFills(this.#books.index, fills);
    }
    return waits ? 0 : fills.orderedValue - (this.#ledger.quoted - quoted);
  }

  /** Books one fill, and tells the exits and the listeners of it before the next. */
  #bookRow(fills: Fills, row: number, waits: boolean): void {
    const orders = this.#orders;
    const order = this.#findOrder(fills, row);
    const quantity = fills.get(row, QUANTITY);
    if (quantity === order.quantity) orders.close(order, "filled");
    else if (waits) orders.resize(order, order.quantity - quantity);
    else orders.close(order, quantity === 0 ? "cancelled" : "partly-filled");
    if (quantity === 0) return;
    const fill = this.#ledger.applyFill(this.#books.index, fills.read(row, order));
    for (const exit of this.exits.follow(fill)) this.#freshExits.push({ order: exit, from: fill.quote });
    this.onFill?.(fill);
  }

  #findOrder(fills: Fills, row: number): OrderRecord {
    const { marketCount, resting } = fills;
    return row < marketCount ? this.#orders.recordMarket(fills.symbolId(row)) : resting[row - marketCount];
  }
}

/** Orders come nearly in order, for which this is quicker than sorting them afterwards. */
function insertById(orders: OrderRecord[], order: OrderRecord): void {
  let at = orders.push(order) - 1;
  for (; at > 0 && orders[at - 1].id > order.id; at--) orders[at] = orders[at - 1];
  orders[at] = order;
}
