import * as z from "zod";
import { InputError } from "../core/errors.js";
import { count, fraction, parseOptions } from "../core/options.js";
import type { Insight, Scores } from "../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../engine/strategy/stages.js";
import type { History } from "../market/history.js";
import { type Schedule, scheduleSchema } from "../market/schedule.js";
import { expectSignal, type Signal } from "../market/signals/signal.js";
import { lasting } from "../math/linalg/vector.js";

export interface SignalAlphaOptions extends Pick<AlphaModel, "schedule" | "trust" | "calibrate"> {
  /** The life of each view. Default: until the next update. */
  readonly horizonBars?: number;
}

const shape = {
  schedule: scheduleSchema.optional(),
  trust: fraction.optional(),
  calibrate: z.boolean().optional(),
  horizonBars: count().optional(),
};

/** Gives each symbol a score in proportion to a signal on any scale, and no view where the signal is 0 or unknown. */
export class SignalAlpha implements AlphaModel {
  readonly name: string;
  readonly warmUpBars: number;
  readonly schedule?: Schedule;
  readonly trust?: number;
  readonly calibrate?: boolean;
  readonly #signal: Signal;
  readonly #horizonBars: number | undefined;
  #updates = 0;
  /** The geometric mean, over the updates so far, of the largest value's size. */
  #usualSize = 0;

  constructor(name: string, signal: Signal, options?: SignalAlphaOptions) {
    if (typeof name !== "string")
      throw new InputError('SignalAlpha takes a name first: new SignalAlpha("value", signal).');
    this.warmUpBars = expectSignal(signal, `The second argument of SignalAlpha "${name}"`).warmUpBars;
    const { schedule, trust, calibrate, horizonBars } = parseOptions("SignalAlpha", shape, options);
    this.name = name;
    this.schedule = schedule;
    this.trust = trust;
    this.calibrate = calibrate;
    this.#signal = signal;
    this.#horizonBars = horizonBars;
  }

  update({ symbols, history }: Slice): Insight[] {
    const values = Float64Array.from(symbols, (symbol) => history.read(this.#signal, symbol));
    const { scores, horizonBars } = this.#score(values);
    return symbols.flatMap((symbol, i) => (scores[i] ? { symbol, score: scores[i], horizonBars } : []));
  }

  /** @internal A subclass with an `update` of its own is asked through that. */
  updateScores(history: History, ids: Int32Array): Scores | undefined {
    if (this.update !== SignalAlpha.prototype.update) return undefined;
    const values = lasting.vector(ids.length);
    history.readInto(this.#signal, ids, values);
    return this.#score(values);
  }

  /** Scales the signal's values in place. */
  #score(scores: Float64Array): Scores {
    let largest = 0;
    for (let i = 0; i < scores.length; i++) if (Math.abs(scores[i]) > largest) largest = Math.abs(scores[i]);
    const scale = this.#measureScale(largest);
    if (scale !== 1) for (let i = 0; i < scores.length; i++) scores[i] /= scale;
    return { scores, horizonBars: this.#horizonBars };
  }

  /** Today's largest value scores 1, unless it is smaller than usual, so that a weak day gives weak views. */
  #measureScale(largest: number): number {
    if (largest === 0) return 1;
    this.#updates++;
    if (this.#updates === 1) this.#usualSize = largest;
    else if (largest !== this.#usualSize)
      this.#usualSize *= (largest / this.#usualSize) ** (1 / this.#updates);
    return Math.max(largest, this.#usualSize);
  }
}
