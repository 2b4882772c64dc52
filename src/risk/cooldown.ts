import type * as z from "zod";
import { count } from "../core/options.js";
import type { RiskContext } from "../engine/strategy/stages.js";

export interface CooldownOptions {
  /** The closes, from the day of an exit's fill, at which the symbol is not bought or sold short again. Default 0. */
  readonly cooldownBars?: number;
}

export const cooldownShape: { cooldownBars: z.ZodDefault<z.ZodNumber> } = {
  cooldownBars: count(0).default(0),
};

/** Keeps symbols out of the portfolio for some time after a risk model has closed them. */
export class Cooldown {
  readonly #bars: number;
  /** By symbol, the closes that are left. */
  readonly #left = new Map<string, number>();

  constructor(bars: number) {
    this.#bars = bars;
  }

  start(symbol: string): void {
    if (this.#bars > 0) this.#left.set(symbol, this.#bars);
  }

  /** Call it once at each close. It gives a target of zero to each cooling symbol that has a target or an order. */
  block({ account, targets }: RiskContext): Map<string, number> {
    const blocked = new Map<string, number>();
    for (const [symbol, left] of this.#left) {
      if (targets.has(symbol) || account.pending(symbol) !== 0) blocked.set(symbol, 0);
      if (left > 1) this.#left.set(symbol, left - 1);
      else this.#left.delete(symbol);
    }
    return blocked;
  }
}
