import { clamp } from "../math/statistics.js";
import { type Fill, outlay } from "./events.js";
import type { Ledger } from "./ledger.js";
import { roundToLots } from "./lots.js";

/** Works out the price and fee of fills again, after their quantities have changed. */
export type Reprice = (fills: readonly Fill[]) => void;

/** The rule for how much an account may buy. */
export interface BuyingPowerModel {
  /** Cuts the day's purchases to what the account can afford. The day's sales are already booked. */
  afford(purchases: readonly Fill[], ledger: Ledger, reprice: Reprice): void;
}

/**
 * Borrows nothing: purchases shrink pro rata until the cash covers them, fees included. A purchase that covers a
 * short position is never cut, because the loss must be able to end even when the proceeds have been spent.
 */
export class CashBuyingPower implements BuyingPowerModel {
  readonly #lotSize: number;

  constructor(lotSize: number) {
    this.#lotSize = lotSize;
  }

  afford(purchases: readonly Fill[], ledger: Ledger, reprice: Reprice): void {
    const cash = Math.max(ledger.cash, 0);
    let left = cashAfter(purchases, cash);
    if (left >= 0) return;

    const shrink = (scale: number): number => {
      for (const fill of purchases) {
        const { symbolId, quantity } = fill.order;
        const cover = scale === 1 ? quantity : clamp(-ledger.shares(symbolId), 0, quantity);
        fill.quantity = cover + roundToLots((quantity - cover) * scale, this.#lotSize);
      }
      reprice(purchases);
      return cashAfter(purchases, cash);
    };
    const spare = shrink(0);
    // Minimum fees and market impact are not proportional, so the first scale may not be enough.
    for (let scale = 1, margin = 0; left < 0 && spare > 0; margin = 8 * margin || 1e-15) {
      scale *= (spare / (spare - left)) * Math.max(1 - margin, 0);
      left = shrink(scale);
    }
  }
}

function cashAfter(fills: readonly Fill[], cash: number): number {
  let left = cash;
  for (let i = 0; i < fills.length; i++) left -= outlay(fills[i]);
  return left;
}
