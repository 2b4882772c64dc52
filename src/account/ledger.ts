import type { Market } from "../data/market.js";
import { EventLog } from "./event-log.js";
import { type Fill, type LedgerEvent, NO_SYMBOL, type Transfer } from "./events.js";
import { Fills } from "./fills.js";
import { Positions } from "./positions.js";

/** A fill that would leave less than this share of a position, by an error of floating point, closes it. */
const DUST = 1e-12;

/** An account's cash and positions. They change only through `apply` and `applyFills`, which log every change. */
export class Ledger {
  readonly log: EventLog;
  readonly positions: Positions;
  /** All that cash has earned, less what borrowed cash has cost. */
  interest = 0;
  /** The value of the day's fills before slippage and after it, and the day's fees, slippage and borrowing. */
  quoted = 0;
  traded = 0;
  tradingCosts = 0;
  /** Called with each event that `apply` or `applyFill` has booked. */
  onEvent: ((event: LedgerEvent) => void) | undefined;
  #cash = 0;
  /** By symbol id. */
  readonly #shares: Float64Array;
  readonly #single = new Fills(1);
  readonly #heldIds: Int32Array;
  #held: Int32Array | undefined;

  constructor(market: Market) {
    this.log = new EventLog(market);
    this.positions = new Positions(market.symbols.length);
    this.#heldIds = new Int32Array(market.symbols.length + 1);
    this.#shares = new Float64Array(market.symbols.length);
  }

  get cash(): number {
    return this.#cash;
  }

  /** The ids of the symbols in which there is a position, ascending. The list holds until one is opened or closed. */
  get held(): Int32Array {
    this.#held ??= this.#listHeld();
    return this.#held;
  }

  /** By symbol id. It is not a copy. */
  get shareColumn(): Readonly<Float64Array> {
    return this.#shares;
  }

  /** Negative for a short position. */
  shares(symbolId: number): number {
    return this.#shares[symbolId];
  }

  startDay(): void {
    this.quoted = 0;
    this.traded = 0;
    this.tradingCosts = 0;
  }

  /** Books an event on the day with this calendar index. An event that changes nothing is not logged. */
  apply(index: number, event: Transfer): void {
    const { symbolId, quantity, cash } = event;
    if (quantity === 0 && cash === 0) return;
    this.#cash += cash;
    this.log.addTransfer(index, event);
    this.onEvent?.(event);
    if (event.type === "interest") this.interest += cash;
    if (event.type === "borrow") this.tradingCosts -= cash;
    if (symbolId === NO_SYMBOL) return;
    this.positions.addTransfer(index, event, this.#shares[symbolId]);
    this.#shares[symbolId] += quantity;
    if (quantity !== 0) this.#held = undefined;
  }

  /** Returns the fill as it was booked. */
  applyFill(index: number, given: Fill): Fill {
    this.applyFills(index, this.#single.hold(given));
    const fill = this.#single.read(0, given.order);
    this.onEvent?.(fill);
    return fill;
  }

  applyFills(index: number, fills: Fills): void {
    const { count, symbolIds, quantities, quotes, prices, fees } = fills;
    const { positions } = this;
    const shares = this.#shares;
    let cash = this.#cash;
    let quoted = 0;
    let traded = 0;
    let costs = 0;
    for (let row = 0; row < count; row++) {
      let quantity = quantities[row];
      if (quantity === 0) continue;
      const id = symbolIds[row];
      const before = shares[id];
      if (Math.abs(before + quantity) < DUST * Math.abs(before)) quantity = quantities[row] = -before;
      const after = before + quantity;
      shares[id] = after;
      if (before === 0 || after === 0) this.#held = undefined;
      const price = prices[row];
      const fee = fees[row];
      const quote = quotes[row];
      cash -= quantity * price + fee;
      quoted += Math.abs(quantity) * quote;
      traded += Math.abs(quantity) * price;
      costs += fee + quantity * (price - quote);
      positions.addTrade(index, id, before, quantity, price, fee, quote);
    }
    this.#cash = cash;
    this.quoted += quoted;
    this.traded += traded;
    this.tradingCosts += costs;
    this.log.addFills(index, fills);
  }

  #listHeld(): Int32Array {
    const shares = this.#shares;
    const ids = this.#heldIds;
    let count = 0;
    for (let id = 0; id < shares.length; id++) {
      ids[count] = id;
      count += +(shares[id] !== 0);
    }
    return ids.subarray(0, count);
  }
}
