import type { ExitPrices, OrderFill, OrderKind } from "../account/order.js";
import { fraction, parseOptions, positive } from "../core/options.js";
import type { Position, RiskContext, RiskModel, Targets } from "../engine/strategy/stages.js";
import { Cooldown, type CooldownOptions, cooldownShape } from "./cooldown.js";

export interface StopLossOptions extends CooldownOptions {
  /** The move against a position, from its entry price, at which it is closed. Default 0.1. */
  readonly loss?: number;
}

export interface TakeProfitOptions extends CooldownOptions {
  /** The move in favour of a position, from its entry price, at which it is closed. Default 0.2. */
  readonly gain?: number;
}

/** Rests an order that closes each position. When one fills, it cancels the symbol's insights and starts its cooldown. */
abstract class RestingExit implements RiskModel {
  readonly #kind: OrderKind;
  readonly #cooldown: Cooldown;
  readonly #closed: string[] = [];

  constructor(kind: OrderKind, cooldownBars: number) {
    this.#kind = kind;
    this.#cooldown = new Cooldown(cooldownBars);
  }

  abstract exits(position: Position): ExitPrices;

  onFill({ kind, symbol }: OrderFill): void {
    if (kind === this.#kind) this.#closed.push(symbol);
  }

  adjust(context: RiskContext): Targets {
    for (const symbol of this.#closed.splice(0)) {
      this.#cooldown.start(symbol);
      // A rebalance at this same close may open the position again, and its new insights then stand.
      if (!context.targets.get(symbol)) context.cancelInsights(symbol);
    }
    return this.#cooldown.block(context);
  }
}

const stopShape = { loss: fraction.positive().lt(1, "must be below 1").default(0.1), ...cooldownShape };
const profitShape = {
  gain: positive.max(4, "must be a fraction of at most 4 (write 20% as 0.2)").default(0.2),
  ...cooldownShape,
};

/** Rests a stop order for each position, at a distance from its entry price. */
export class StopLoss extends RestingExit {
  readonly #loss: number;

  constructor(options?: StopLossOptions) {
    const { loss, cooldownBars } = parseOptions("StopLoss", stopShape, options);
    super("stop-loss", cooldownBars);
    this.#loss = loss;
  }

  exits({ quantity, entryPrice }: Position): ExitPrices {
    return { stopLoss: entryPrice * (1 - Math.sign(quantity) * this.#loss) };
  }
}

/** Rests a limit order for each position, at a distance from its entry price. */
export class TakeProfit extends RestingExit {
  readonly #gain: number;

  constructor(options?: TakeProfitOptions) {
    const { gain, cooldownBars } = parseOptions("TakeProfit", profitShape, options);
    super("take-profit", cooldownBars);
    this.#gain = gain;
  }

  /** A short position cannot gain more than its price, so it may have no such order. */
  exits({ quantity, entryPrice }: Position): ExitPrices {
    const takeProfit = entryPrice * (1 + Math.sign(quantity) * this.#gain);
    return takeProfit > 0 ? { takeProfit } : {};
  }
}
