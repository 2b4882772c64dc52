import { newVector } from "../math/linalg/vector.js";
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

/** What some fills take from a budget, as their quantities change. */
interface Costs {
  readonly budget: number;
  /** What the fills leave of it as they were given, which is less than 0. */
  readonly left: number;
  findLeft(): number;
  cost(position: number): number;
  readonly reprice?: Reprice;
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
    const findLeft = (): number => fills.reduce((left, _, i) => left - cost(i), room);
    const left = findLeft();
    if (left < 0) this.#ration(fills, closing, equity, { budget: room, left, findLeft, cost });
  }

  afford(purchases: readonly Fill[], cash: number, { ledger, equity }: Valuation, reprice: Reprice): void {
    const budget = Math.max(cash + this.creditLine(equity), 0);
    const findLeft = (): number => payFor(purchases, budget);
    const left = findLeft();
    if (left >= 0) return;
    const cost = (i: number): number => outlay(purchases[i]);
    const costs = { budget, left, findLeft, cost, reprice };
    this.#ration(purchases, findClosingParts(purchases, ledger), equity, costs);
  }

  /** Scales what each fill has beyond its `kept` part, until their costs fit the budget. */
  #ration(fills: readonly Fill[], kept: Float64Array, equity: number, costs: Costs): void {
    const lotSize = this.#lotSize;
    const { budget, findLeft, cost, reprice } = costs;
    let { left } = costs;
    const extras = newVector(fills.length);
    let keepsAny = false;
    for (let i = 0; i < fills.length; i++) {
      extras[i] = fills[i].quantity - kept[i];
      keepsAny ||= kept[i] !== 0;
    }
    const shrink = (scale: number): number => {
      for (let i = 0; i < fills.length; i++)
        fills[i].quantity = kept[i] + roundToLots(extras[i] * scale, lotSize);
      reprice?.(fills);
      return findLeft();
    };
    const spare = keepsAny || budget <= 0 ? shrink(0) : budget;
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

function payFor(purchases: readonly Fill[], budget: number): number {
  let left = budget;
  for (let i = 0; i < purchases.length; i++) left -= outlay(purchases[i]);
  return left;
}

/** For each fill, the shares that close a position. Several fills in one symbol cannot close the same shares. */
function findClosingParts(fills: readonly Fill[], ledger: Ledger): Float64Array {
  const parts = newVector(fills.length);
  let closed: Map<number, number> | undefined;
  for (let i = 0; i < fills.length; i++) {
    const { order, quantity } = fills[i];
    const shares = ledger.shares(order.symbolId);
    if (shares * quantity >= 0) continue;
    closed ??= new Map();
    const before = closed.get(order.symbolId) ?? 0;
    parts[i] = fitToPosition(quantity, shares + before);
    closed.set(order.symbolId, before + parts[i]);
  }
  return parts;
}
