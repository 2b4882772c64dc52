import { roundToLots } from "../account/kernels/lots.js";
import type { Order } from "../account/order.js";
import { InputError } from "../core/errors.js";
import { count, fraction, parseOptions } from "../core/options.js";
import type { ExecutionModel, TradingContext } from "../engine/strategy/stages.js";
import { mean } from "../math/statistics.js";
import { sizeTargets } from "./size-targets.js";

export interface VolumeLimitedExecutionOptions {
  /** The largest order, as a fraction of the symbol's mean daily volume. Default 0.05. */
  readonly maxVolumeShare?: number;
  /** The bars over which volume is averaged, today's included. Default 21. */
  readonly windowBars?: number;
}

const shape = { maxVolumeShare: fraction.positive().default(0.05), windowBars: count().default(21) };

/** Orders at most a share of the usual volume each day, and carries the rest of each target over. */
export class VolumeLimitedExecution implements ExecutionModel {
  readonly #options: Required<VolumeLimitedExecutionOptions>;
  readonly #unfinished = new Map<string, number>();

  constructor(options?: VolumeLimitedExecutionOptions) {
    this.#options = parseOptions("VolumeLimitedExecution", shape, options);
  }

  orders({ slice, account, targets, isRebalance }: TradingContext): Order[] {
    if (isRebalance) this.#unfinished.clear();
    for (const [symbol, weight] of targets) this.#unfinished.set(symbol, weight);
    if (this.#unfinished.size === 0) return [];
    const orders: Order[] = [];
    const purchases: string[] = [];
    let isStillSelling = false;
    const quantities = sizeTargets(account, this.#unfinished);
    for (const [position, symbol] of [...this.#unfinished.keys()].entries()) {
      if (!slice.history.hasVolumes(symbol)) {
        throw new InputError(`VolumeLimitedExecution needs volumes, and the data has none for ${symbol}.`);
      }
      const usual = mean(slice.history.volumes(symbol, this.#options.windowBars));
      const limit = roundToLots(usual * this.#options.maxVolumeShare, account.lotSize);
      const pending = account.pending(symbol);
      const wanted = quantities[position];
      const fits = Math.abs(wanted + pending) <= limit;
      const quantity = fits ? wanted : Math.sign(wanted + pending) * limit - pending;
      if (!fits && wanted !== 0) isStillSelling ||= wanted < 0;
      else if (wanted + pending > 0) purchases.push(symbol);
      else this.#unfinished.delete(symbol);
      if (quantity !== 0) orders.push({ symbol, quantity });
    }
    // Until the sales that pay for them are through, the broker may cut purchases short.
    if (!isStillSelling) for (const symbol of purchases) this.#unfinished.delete(symbol);
    return orders;
  }
}
