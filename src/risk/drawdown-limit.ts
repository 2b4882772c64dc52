import { fraction, parseOptions } from "../core/options.js";
import type { RiskContext, RiskModel, Targets } from "../engine/strategy/stages.js";

export interface DrawdownLimitOptions {
  /** The fall from the portfolio's peak at which everything is sold. Default 0.2. */
  readonly maxDrawdown?: number;
}

/** Sells everything after a drawdown, cancels the insights on it, and starts a new peak. The next rebalance buys again. */
export class DrawdownLimit implements RiskModel {
  readonly #maxDrawdown: number;
  #peak = 0;

  constructor(options?: DrawdownLimitOptions) {
    this.#maxDrawdown = parseOptions(
      "DrawdownLimit",
      { maxDrawdown: fraction.positive().default(0.2) },
      options,
    ).maxDrawdown;
  }

  adjust({ account, targets, slice, cancelInsights }: RiskContext): Targets {
    const exits = new Map<string, number>();
    this.#peak = Math.max(this.#peak, account.unitValue);
    if (account.unitValue > this.#peak * (1 - this.#maxDrawdown)) return exits;
    this.#peak = account.unitValue;
    slice.log("The drawdown limit is reached, so everything is sold.");
    for (const symbol of [...account.symbols, ...targets.keys()]) {
      exits.set(symbol, 0);
      cancelInsights(symbol);
    }
    return exits;
  }
}
