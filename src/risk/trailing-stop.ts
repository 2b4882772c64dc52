import { fraction, parseOptions } from "../core/options.js";
import type { RiskContext, RiskModel, Targets } from "../engine/strategy/stages.js";
import type { History } from "../market/history.js";
import { Cooldown, type CooldownOptions, cooldownShape } from "./cooldown.js";

export interface TrailingStopOptions extends CooldownOptions {
  /** The move against a position, from its best close since the fill, at which it is closed. Default 0.1. */
  readonly maxDrawdown?: number;
}

const shape = { maxDrawdown: fraction.positive().default(0.1), ...cooldownShape };

interface Trail {
  readonly side: number;
  /** The symbol's bar count when `ratio` was last updated. */
  readonly bars: number;
  /** The close ÷ the best price so far. As a ratio it is untouched by splits and dividends. */
  readonly ratio: number;
}

/** Closes a position that has fallen from its peak (risen from its low, if short), and cancels its insights. */
export class TrailingStop implements RiskModel {
  readonly #maxDrawdown: number;
  readonly #cooldown: Cooldown;
  #trails = new Map<string, Trail>();

  constructor(options?: TrailingStopOptions) {
    const { maxDrawdown, cooldownBars } = parseOptions("TrailingStop", shape, options);
    this.#maxDrawdown = maxDrawdown;
    this.#cooldown = new Cooldown(cooldownBars);
  }

  adjust(context: RiskContext): Targets {
    const { slice, account, cancelInsights } = context;
    const exits = this.#cooldown.block(context);
    const trails = new Map<string, Trail>();
    for (const symbol of account.symbols) {
      const side = Math.sign(account.quantity(symbol));
      if (side === 0) continue;
      const trail = follow(this.#trails.get(symbol), side, symbol, slice.history);
      if (side * (1 - trail.ratio) < this.#maxDrawdown - 1e-12) trails.set(symbol, trail);
      else {
        exits.set(symbol, 0);
        cancelInsights(symbol);
        this.#cooldown.start(symbol);
      }
    }
    this.#trails = trails;
    return exits;
  }
}

/** A new position's trail starts from today's open, at which it was filled. */
function follow(previous: Trail | undefined, side: number, symbol: string, history: History): Trail {
  const bars = history.barCount(symbol);
  const ratio =
    previous?.side === side
      ? previous.ratio * (1 + history.trailingReturn(symbol, bars - previous.bars))
      : history.closes(symbol, 1)[0] / history.opens(symbol, 1)[0];
  return { side, bars, ratio: side > 0 ? Math.min(ratio, 1) : Math.max(ratio, 1) };
}
