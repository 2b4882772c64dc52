import type { Market } from "../data/market.js";
import { EventLog } from "./event-log.js";
import { type Fill, type LedgerEvent, NO_SYMBOL, outlay, type Transfer } from "./events.js";
import { Positions } from "./positions.js";

/** A fill that would leave less than this share of a position, by an error of floating point, closes it. */
const DUST = 1e-12;

/** An account's cash and positions. They change only through `apply` and `applyFill`, which log every change. */
export class Ledger {
  readonly log: EventLog;
  readonly positions: Positions;
  /** All that cash has earned, less what borrowed cash has cost. */
  interest = 0;
  /** Called with each event once it is booked. A fill is used again afterwards. */
  onEvent: ((event: LedgerEvent) => void) | undefined;
  #cash = 0;
  /** By symbol id. */
  readonly #shares: Float64Array;
  readonly #symbols: readonly string[];
  #held: number[] | undefined;
  #heldSymbols: string[] | undefined;

  constructor(market: Market) {
    this.log = new EventLog(market);
    this.positions = new Positions(market.symbols.length);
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
  apply(index: number, event: Transfer): void {
    const { symbolId, quantity, cash } = event;
    if (quantity === 0 && cash === 0) return;
    this.#cash += cash;
    this.log.addTransfer(index, event);
    this.onEvent?.(event);
    if (event.type === "interest") this.interest += cash;
    if (symbolId === NO_SYMBOL) return;
    this.positions.addTransfer(index, event, this.#shares[symbolId]);
    this.#addShares(symbolId, quantity);
  }

  applyFill(index: number, fill: Fill): void {
    const { symbolId } = fill.order;
    const before = this.#shares[symbolId];
    if (Math.abs(before + fill.quantity) < DUST * Math.abs(before)) fill.quantity = -before;
    this.#cash -= outlay(fill);
    this.log.addFill(index, fill);
    this.onEvent?.(fill);
    this.positions.addFill(index, fill, before);
    this.#addShares(symbolId, fill.quantity);
  }

  #addShares(symbolId: number, quantity: number): void {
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
