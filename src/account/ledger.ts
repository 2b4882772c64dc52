import type { Market } from "../data/market.js";
import { EventLog } from "./event-log.js";
import { type LedgerEvent, NO_SYMBOL, outlay } from "./events.js";

/** An account's cash and positions. They change only through `apply`, which logs every change. */
export class Ledger {
  readonly log: EventLog;
  #cash = 0;
  /** By symbol id. */
  readonly #shares: Float64Array;
  readonly #symbols: readonly string[];
  #held: number[] | undefined;
  #heldSymbols: string[] | undefined;

  constructor(market: Market) {
    this.log = new EventLog(market);
    this.#symbols = market.symbols;
    this.#shares = new Float64Array(market.symbols.length);
  }

  get cash(): number {
    return this.#cash;
  }

  /** The ids of the symbols in which there is a position, ascending. */
  get held(): readonly number[] {
    this.#held ??= this.#listHeld();
    return this.#held;
  }

  /** The same, by name. */
  get heldSymbols(): readonly string[] {
    this.#heldSymbols ??= this.held.map((id) => this.#symbols[id]);
    return this.#heldSymbols;
  }

  /** Negative for a short position. */
  shares(symbolId: number): number {
    return this.#shares[symbolId];
  }

  /** Books an event on the day with this calendar index. An event that changes nothing is not logged. */
  apply(index: number, event: LedgerEvent): void {
    if (event.type === "fill") this.#change(event.order.symbolId, event.quantity, -outlay(event));
    else if (event.quantity === 0 && event.cash === 0) return;
    else this.#change(event.symbolId, event.quantity, event.cash);
    this.log.add(index, event);
  }

  #change(symbolId: number, quantity: number, cash: number): void {
    this.#cash += cash;
    if (symbolId === NO_SYMBOL) return;
    const before = this.#shares[symbolId];
    const after = before + quantity;
    this.#shares[symbolId] = after;
    if (before !== 0 && after !== 0) return;
    this.#held = undefined;
    this.#heldSymbols = undefined;
  }

  #listHeld(): number[] {
    const shares = this.#shares;
    const held: number[] = [];
    for (let id = 0; id < shares.length; id++) if (shares[id] !== 0) held.push(id);
    return held;
  }
}
