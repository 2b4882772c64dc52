import type { CostModel } from "../account/costs.js";
import { latestBar, type Market, type Security } from "../data/market.js";
import { type FeeSchedule, feeFor } from "./fees.js";
import { squareRootImpact } from "./impact.js";

interface CostSettings extends FeeSchedule {
  readonly slippageBps: number;
  readonly impact: number;
  readonly borrowBps: number;
  readonly marginBps: number;
}

/** The costs that a run's options describe. */
export class TradingCosts implements CostModel {
  readonly proportionalRate: number;
  readonly borrowRate: number;
  readonly marginRate: number;
  readonly #fees: FeeSchedule;
  readonly #slippage: number;
  readonly #impact: number;
  readonly #securities: readonly Security[];

  constructor(settings: CostSettings, { securities }: Market) {
    const { feeBps, feePerShare, minimumFee, slippageBps, impact, borrowBps, marginBps } = settings;
    this.#securities = securities;
    this.proportionalRate = (feeBps + slippageBps) / 10_000;
    this.borrowRate = borrowBps / 10_000;
    this.marginRate = marginBps / 10_000;
    this.#fees = { feeBps, feePerShare, minimumFee };
    this.#slippage = slippageBps / 10_000;
    this.#impact = impact;
  }

  slippage(symbolId: number, index: number, quantity: number): number {
    if (this.#impact === 0) return this.#slippage;
    const security = this.#securities[symbolId];
    return this.#slippage + squareRootImpact(security, latestBar(security, index), quantity, this.#impact);
  }

  fee(quantity: number, price: number): number {
    return feeFor(this.#fees, quantity, price);
  }
}
