import { type Fill, outlay } from "./events.js";
import type { Ledger } from "./ledger.js";
import { fitToPosition, IDLE_SHARE, roundToLots } from "./lots.js";

/** The account as it stood at the close at which its orders were sized. */
export interface Valuation {
  readonly ledger: Ledger;
  readonly equity: number;
  /** That close, in today's shares. */
  lastClose(symbolId: number): number;
}

/** Works out the price and fee of fills again, after their quantities have changed. */
export type Reprice = (fills: readonly Fill[]) => void;

/** The rule for how much an account may hold. */
export interface BuyingPowerModel {
  /** The most gross exposure ÷ equity. */
  readonly maxGross: number;
  readonly canBorrow: boolean;
  /** The equity ÷ gross exposure below which positions are cut. */
  readonly maintenance: number;
  /** How far below zero the cash may go. */
  creditLine(equity: number): number;
  /** Cuts fills that would take the gross exposure past the limit. */
  limitExposure(fills: readonly Fill[], account: Valuation): void;
  /** Cuts purchases to what `cash` and the credit line pay for. */
  afford(purchases: readonly Fill[], cash: number, account: Valuation, reprice: Reprice): void;
}

/** Without leverage, short sales may still take the gross exposure this far, as in a US margin account. */
const USUAL_MAX_GROSS = 2;
const ROUNDING = 1e-9;

/**
 * Shrinks orders pro rata to the account's limits. The part of an order that closes a position is never cut, because a
 * loss must be able to end even when the proceeds of a short sale have been spent.
 */
export class MarginRules implements BuyingPowerModel {
  readonly maxGross: number;
  readonly canBorrow: boolean;
  readonly maintenance: number;
  readonly #lotSize: number;

  constructor(lotSize: number, leverage: number | undefined, maintenance: number) {
    this.maxGross = leverage ?? USUAL_MAX_GROSS;
    this.canBorrow = leverage !== undefined && leverage > 1;
    this.maintenance = maintenance;
    this.#lotSize = lotSize;
  }

  creditLine(equity: number): number {
    return this.canBorrow ? (this.maxGross - 1) * equity : 0;
  }

  limitExposure(fills: readonly Fill[], account: Valuation): void {
    const { ledger, equity } = account;
    const closing = findClosingParts(fills, ledger);
    // A purchase that gaps up was within the limit when it was sized. One that rests below the market costs less.
    const prices = fills.map(({ order, quote }) => Math.min(account.lastClose(order.symbolId), quote));
    let room = this.maxGross * equity * (1 + ROUNDING);
    for (const id of ledger.held) room -= Math.abs(ledger.shares(id)) * account.lastClose(id);
    for (let i = 0; i < fills.length; i++)
      room += Math.abs(closing[i]) * account.lastClose(fills[i].order.symbolId);
    const cost = (i: number): number => Math.abs(fills[i].quantity - closing[i]) * prices[i];
    this.#ration(fills, closing, room, equity, cost);
  }

  afford(purchases: readonly Fill[], cash: number, { ledger, equity }: Valuation, reprice: Reprice): void {
    const budget = Math.max(cash + this.creditLine(equity), 0);
    let left = budget;
    for (let i = 0; i < purchases.length; i++) left -= outlay(purchases[i]);
    if (left >= 0) return;
    const cost = (i: number): number => outlay(purchases[i]);
    this.#ration(purchases, findClosingParts(purchases, ledger), budget, equity, cost, reprice);
  }

  /** Scales what each fill has beyond its `kept` part, until their costs fit the budget. */
  #ration(
    fills: readonly Fill[],
    kept: readonly number[],
    budget: number,
    equity: number,
    cost: (position: number) => number,
    reprice?: Reprice,
  ): void {
    const lotSize = this.#lotSize;
    const findLeft = (): number => {
      let left = budget;
      for (let i = 0; i < fills.length; i++) left -= cost(i);
      return left;
    };
    let left = findLeft();
    if (left >= 0) return;
    const extras = fills.map(({ quantity }, i) => quantity - kept[i]);
    const shrink = (scale: number): number => {
      for (let i = 0; i < fills.length; i++)
        fills[i].quantity = kept[i] + roundToLots(extras[i] * scale, lotSize);
      reprice?.(fills);
      return findLeft();
    };
    const spare = shrink(0);
    if (spare <= 0) return;
    let scale = 1;
    // Minimum fees and market impact are not proportional, so the first scale may not be enough.
    for (let margin = 0; left < 0; margin = 8 * margin || 1e-15) {
      scale *= (spare / (spare - left)) * Math.max(1 - margin, 0);
      left = shrink(scale);
    }
    if (lotSize === 0 || left <= IDLE_SHARE * equity) return;

    // Rounding down takes all of an order for one share, so those that lost the most get a lot back while it is affordable.
    const losses = fills.map(
      ({ quantity, quote }, i) => Math.abs(extras[i] * scale - (quantity - kept[i])) * quote,
    );
    for (const i of [...fills.keys()].sort((a, b) => losses[b] - losses[a])) {
      const fill = fills[i];
      const [quantity, before] = [fill.quantity, cost(i)];
      if (Math.abs(quantity - kept[i]) + lotSize > Math.abs(extras[i])) continue;
      fill.quantity += Math.sign(extras[i]) * lotSize;
      reprice?.([fill]);
      if (cost(i) - before < left * (1 - ROUNDING)) left -= cost(i) - before;
      else {
        fill.quantity = quantity;
        reprice?.([fill]);
      }
    }
  }
}

/** For each fill, the shares that close a position. Several fills in one symbol cannot close the same shares. */
function findClosingParts(fills: readonly Fill[], ledger: Ledger): number[] {
  const closed = new Map<number, number>();
  const isOneEach = fills.every(({ order }, i) => i === 0 || order.symbolId > fills[i - 1].order.symbolId);
  return fills.map(({ order: { symbolId }, quantity }) => {
    if (isOneEach) return fitToPosition(quantity, ledger.shares(symbolId));
    const before = closed.get(symbolId) ?? 0;
    const closing = fitToPosition(quantity, ledger.shares(symbolId) + before);
    closed.set(symbolId, before + closing);
    return closing;
  });
}
