import type { Market } from "../data/market.js";
import { barOn } from "../market/calendar.js";
import { findShut } from "../market/closures.js";
import type { BuyingPowerModel, Valuation } from "./buying-power.js";
import type { CostModel } from "./costs.js";
import { blankFill, type Fill } from "./events.js";
import { Exits } from "./exits.js";
import type { FillModel, Moment } from "./fill-model.js";
import type { Ledger } from "./ledger.js";
import type { OrderRecord } from "./order.js";
import type { OrderBook } from "./order-book.js";
import { CLOSES_ONLY, NO_RANGES, ORDERS_CUT, type Warn } from "./warnings.js";

export interface FillSettings {
  readonly market: Market;
  readonly costs: CostModel;
  readonly fills: FillModel;
  readonly buyingPower: BuyingPowerModel;
}

/** What the filler needs of the broker. */
export interface Books extends Valuation {
  readonly orders: OrderBook;
  readonly index: number;
  /** The gross exposure, in cash, at the same close as `equity`. */
  readonly exposure: number;
  readonly warn: Warn;
}

/** An exit that a fill has just placed or moved, and the price from which it can fire. */
interface FreshExit {
  readonly order: OrderRecord;
  readonly from: number;
}

const MOMENTS: readonly Moment[] = ["open", "intraday", "close"];
const NO_FILLS: readonly Fill[] = [];
/** A gap at the open takes less than this share off the orders of an account that is fully invested. */
const USUAL_CUT = 0.05;

/** Fills a day's orders: at the open, then inside the bar, then at the close. */
export class OrderFiller {
  /** The value of the day's fills, and their fees and slippage. */
  traded = 0;
  costs = 0;
  /** Called with each fill once it is booked. */
  onFill: ((fill: Fill) => void) | undefined;
  /** Cutting orders by more than this share of equity gives a warning. */
  notableCut = 0;
  readonly exits: Exits;
  readonly #settings: FillSettings;
  readonly #books: Books;
  readonly #ledger: Ledger;
  readonly #orders: OrderBook;
  /** By symbol id, for market orders. They are used again each day, since the ledger keeps only their numbers. */
  readonly #marketFills: readonly Fill[];
  #freshExits: FreshExit[] = [];
  /** Whether a sale is waiting today for its market to open. */
  #awaitsSale = false;

  constructor(settings: FillSettings, books: Books) {
    this.#settings = settings;
    this.#books = books;
    this.#ledger = books.ledger;
    this.#orders = books.orders;
    this.#marketFills = books.orders.marketRecords.map(blankFill);
    this.exits = new Exits(books.ledger, books.orders);
  }

  fillOrders(): void {
    const orders = this.#orders;
    if (orders.restingCount === 0 && !this.exits.hasRules) {
      this.#trade(this.#quoteMarketOrders(), NO_FILLS, 0);
      return;
    }
    const { reached, expiring } = this.#scanResting();
    const exits = reached.filter(({ isExit }) => isExit);
    const others = reached.filter(({ isExit }) => !isExit);
    this.#trade(
      [...this.#quoteMarketOrders(), ...this.#match(others, "open")],
      this.#match(exits, "open"),
      0,
    );

    // Inside the bar, the worse case is taken: stops come before targets, and no sale is in time to pay for a purchase.
    const cash = this.#ledger.cash;
    this.#fillExits([...exits.map((order) => ({ order, from: Number.NaN })), ...this.#freshExits]);
    this.#trade(this.#match(others, "intraday"), NO_FILLS, Math.max(this.#ledger.cash - cash, 0), false);
    this.#fillExits(this.#freshExits.filter(({ order }) => order.kind === "stop-loss"));

    this.fillAtClose(others);
    for (const order of expiring) orders.close(order, "expired");
  }

  /** Only these, with no day passing for the others. */
  fillMarketOrders(): void {
    const resting = this.#orders.listResting().filter(({ kind }) => kind === "market");
    this.#trade([...this.#quoteMarketOrders(), ...this.#match(resting, "open")], NO_FILLS, 0);
  }

  fillAtClose(orders: readonly OrderRecord[]): void {
    this.#trade(this.#match(orders, "close"), NO_FILLS, 0);
    if (this.#freshExits.length > 0) this.#freshExits = [];
  }

  /**
   * In place of `fillOrders`, for a day whose fills are known from elsewhere. It moves the trailing stops and gives the price
   * at which each order would have filled, but books nothing. `book` is called before any order expires.
   */
  shadowOrders(book: (simulated: ReadonlyMap<OrderRecord, number>) => void): void {
    const { reached, expiring } = this.#scanResting();
    const simulated = new Map<OrderRecord, number>();
    const fills = this.#quoteMarketOrders();
    for (const order of reached) {
      const before = fills.length;
      for (const moment of MOMENTS) if (fills.length === before) fills.push(...this.#match([order], moment));
    }
    this.#price(fills);
    for (const { order, price } of fills) simulated.set(order, price);
    book(simulated);
    for (const order of expiring) this.#orders.close(order, "expired");
  }

  /** Books a fill as it is given, without touching any order. */
  record(fill: Fill): void {
    this.#ledger.applyFill(this.#books.index, fill);
    this.traded += Math.abs(fill.quantity) * fill.price;
    this.costs += fill.fee + fill.quantity * (fill.price - fill.quote);
    this.onFill?.(fill);
  }

  /** Finds the orders that today's prices may fill, and counts today's bar against those that expire. */
  #scanResting(): { reached: OrderRecord[]; expiring: OrderRecord[] } {
    const { fills, market } = this.#settings;
    const { index } = this.#books;
    const { watch } = this.#orders;
    const reached: OrderRecord[] = [];
    const expiring: OrderRecord[] = [];
    for (const order of watch.take(index)) {
      if (order.kind !== "market") this.#checkPrices(order.symbolId);
      if (order.quietUntil <= index) order.quietUntil = index + fills.countQuietDays(order, index);
      if (order.quietUntil === index) insertById(reached, order);
      const expires = order.barsLeft < Infinity;
      watch.defer(order, expires ? index + 1 : Math.max(order.quietUntil, index + 1));
      if (!expires || barOn(market.securities[order.symbolId], market.days, index) < 0) continue;
      if (--order.barsLeft === 0) expiring.push(order);
    }
    return { reached, expiring };
  }

  #checkPrices(symbolId: number): void {
    const { open, high, low } = this.#settings.market.securities[symbolId];
    if (!open || !high || !low) this.#books.warn(open ? NO_RANGES : CLOSES_ONLY, [symbolId]);
  }

  #quoteMarketOrders(): Fill[] {
    this.#awaitsSale = false;
    if (this.#orders.marketCount === 0) return [];
    const quotes = this.#settings.fills.quotes(this.#books.index);
    const orders = this.#orders;
    const shares = orders.marketColumn;
    const marketFills = this.#marketFills;
    const total = orders.marketCount;
    const fills = new Array<Fill>(total);
    let count = 0;
    for (let id = 0, seen = 0; seen < total; id++) {
      if (shares[id] === 0) continue;
      seen++;
      if (Number.isNaN(quotes[id])) continue;
      const fill = marketFills[id];
      fill.quantity = shares[id];
      fill.quote = quotes[id];
      fills[count++] = fill;
    }
    if (count === total) return fills;
    this.#awaitsSale = this.#hasShutSale(orders.listMarket());
    return fills.slice(0, count);
  }

  #hasShutSale(orders: readonly OrderRecord[]): boolean {
    const { market } = this.#settings;
    const { index } = this.#books;
    const absent = orders
      .map(({ symbolId }) => symbolId)
      .filter((id) => barOn(market.securities[id], market.days, index) < 0);
    return [...findShut(market, absent, index)].some((id) => this.#orders.marketShares(id) < 0);
  }

  /** Starts a fill for each of the resting orders that trades in this part of the day. */
  #match(orders: readonly OrderRecord[], moment: Moment, from?: number): Fill[] {
    const fills: Fill[] = [];
    for (const order of orders) {
      if (order.status !== "open") continue;
      const slips = order.stop > 0;
      const quote = this.#settings.fills.match(order, this.#books.index, moment, from);
      if (Number.isNaN(quote)) continue;
      const fill = blankFill(order);
      fill.quantity = order.quantity;
      fill.quote = quote;
      if (order.limit > 0) fill.worstPrice = slips ? order.limit : quote;
      fills.push(fill);
    }
    return fills;
  }

  #fillExits(exits: readonly FreshExit[]): void {
    this.#freshExits = [];
    for (const kind of ["stop-loss", "take-profit"]) {
      for (const { order, from } of exits) {
        if (order.kind === kind) this.#bookExits(this.#match([order], "intraday", from || undefined));
      }
    }
  }

  /**
   * Sales fill first, so that they can pay for the purchases if they are `inTime`. The purchases cannot use the cash that
   * is `heldBack`. An exit fills after the other orders on its side, since those may have closed its position.
   */
  #trade(fills: readonly Fill[], exits: readonly Fill[], heldBack: number, inTime = true): void {
    if (fills.length === 0 && exits.length === 0) return;
    const { buyingPower } = this.#settings;
    const books = this.#books;
    const { sales, purchases, ordered } = splitBySide(fills);
    if (books.exposure + this.traded + ordered > buyingPower.maxGross * books.equity) {
      buyingPower.limitExposure(fills, books);
    }
    const cash = this.#ledger.cash;
    this.#price(sales);
    let cut = this.#book(sales, false);
    if (exits.length > 0) this.#bookExits(exits.filter(({ quantity }) => quantity < 0));
    this.#price(purchases);
    buyingPower.afford(purchases, (inTime ? this.#ledger.cash : cash) - heldBack, books, this.#price);
    cut += this.#book(purchases, this.#awaitsSale);
    if (exits.length > 0) this.#bookExits(exits.filter(({ quantity }) => quantity > 0));
    if (cut > this.notableCut * books.equity && cut > USUAL_CUT * ordered)
      books.warn(ORDERS_CUT, [], cut / books.equity);
  }

  /** One at a time, since each may shrink or cancel the next. */
  #bookExits(exits: readonly Fill[]): void {
    for (const fill of exits) {
      if (fill.order.status !== "open") continue;
      fill.quantity = fill.order.quantity;
      this.#price([fill]);
      this.#book([fill], false);
    }
  }

  readonly #price = (fills: readonly Fill[]): void => {
    const { costs, market } = this.#settings;
    const { index } = this.#books;
    for (let i = 0; i < fills.length; i++) {
      const fill = fills[i];
      const { quantity, worstPrice } = fill;
      const slippage = costs.slippage(market.securities[fill.order.symbolId], index, quantity);
      const price = fill.quote * (quantity < 0 ? 1 - slippage : 1 + slippage);
      fill.price = (price - worstPrice) * quantity > 0 ? worstPrice : price;
      fill.fee = costs.fee(quantity, fill.price);
    }
  };

  /** What a fill leaves of its order is cancelled, unless it `waits` for more cash. Returns the value that was cancelled. */
  #book(fills: readonly Fill[], waits: boolean): number {
    const ledger = this.#ledger;
    const orders = this.#orders;
    const { index } = this.#books;
    const isWatched = orders.restingCount > 0 || this.exits.hasRules || this.onFill !== undefined;
    let traded = 0;
    let costs = 0;
    let cut = 0;
    for (let i = 0; i < fills.length; i++) {
      const fill = fills[i];
      const { order, quantity, quote, price, fee } = fill;
      if (quantity === order.quantity) orders.close(order, "filled");
      else if (waits) orders.resize(order, order.quantity - quantity);
      else {
        cut += Math.abs(order.quantity - quantity) * quote;
        orders.close(order, quantity === 0 ? "cancelled" : "partly-filled");
      }
      if (quantity === 0) continue;
      ledger.applyFill(index, fill);
      traded += Math.abs(quantity) * price;
      costs += fee + quantity * (price - quote);
      if (isWatched) this.#follow(fill);
    }
    this.traded += traded;
    this.costs += costs;
    return cut;
  }

  #follow(fill: Fill): void {
    for (const order of this.exits.follow(fill)) this.#freshExits.push({ order, from: fill.quote });
    this.onFill?.(fill);
  }
}

/** `ordered` is the value of them all. The loop does not branch on the side, which the processor cannot predict. */
function splitBySide(fills: readonly Fill[]): { sales: Fill[]; purchases: Fill[]; ordered: number } {
  const sales = new Array<Fill>(fills.length);
  const purchases = new Array<Fill>(fills.length);
  let saleCount = 0;
  let ordered = 0;
  for (let i = 0; i < fills.length; i++) {
    const fill = fills[i];
    ordered += Math.abs(fill.quantity) * fill.quote;
    sales[saleCount] = fill;
    purchases[i - saleCount] = fill;
    saleCount += +(fill.quantity < 0);
  }
  sales.length = saleCount;
  purchases.length = fills.length - saleCount;
  return { sales, purchases, ordered };
}

/** Orders come nearly in order, for which this is quicker than sorting them afterwards. */
function insertById(orders: OrderRecord[], order: OrderRecord): void {
  let at = orders.push(order) - 1;
  for (; at > 0 && orders[at - 1].id > order.id; at--) orders[at] = orders[at - 1];
  orders[at] = order;
}
