import type { Market } from "../data/market.js";
import type { AccountMemory } from "./account-memory.js";
import { EventLog } from "./event-log.js";
import { type Fill, type LedgerEvent, NO_SYMBOL, type Transfer } from "./events.js";
import { Fills } from "./fills.js";
import { COSTS, EVENT_COUNT, OPENED_OR_CLOSED, QUOTED, TRADED } from "./kernels/layout.js";
import { Positions } from "./positions.js";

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
  readonly #memory: AccountMemory;
  readonly #single: Fills;

  constructor(market: Market, memory: AccountMemory) {
    this.log = new EventLog(market);
    this.positions = new Positions(memory);
    this.#memory = memory;
    this.#single = new Fills(memory, "given");
  }

  get cash(): number {
    return this.#cash;
  }

  /** The ids of the symbols in which there is a position, ascending. The list is written over once one is opened or closed. */
  get held(): Int32Array {
    return this.#memory.held;
  }

  /** By symbol id. It is not a copy. */
  get shareColumn(): Readonly<Float64Array> {
    return this.#memory.shares;
  }

  /** Negative for a short position. */
  shares(symbolId: number): number {
    return this.#memory.shares[symbolId];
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
    this.positions.addTransfer(index, event, this.#memory.shares[symbolId]);
    this.#memory.shares[symbolId] += quantity;
    if (quantity !== 0) this.#memory.forgetHeld();
  }

  /** Returns the fill as it was booked. */
  applyFill(index: number, given: Fill): Fill {
    this.applyFills(index, this.#single.hold(given));
    const fill = this.#single.read(0, given.order);
    this.onEvent?.(fill);
    return fill;
  }

  /** It does not call `onEvent`, so an account with a listener books its fills one at a time. */
  applyFills(index: number, { address, count }: Fills): void {
    const memory = this.#memory;
    this.#cash = memory.run.book(address, count, index, this.#cash);
    const { cells, findings } = memory;
    this.quoted += cells[findings + QUOTED];
    this.traded += cells[findings + TRADED];
    this.tradingCosts += cells[findings + COSTS];
    this.log.addFills(index, cells, memory.events, cells[findings + EVENT_COUNT] | 0);
    this.positions.takeClosed();
    if (cells[findings + OPENED_OR_CLOSED] > 0) memory.forgetHeld();
  }
}
