import * as z from "zod";
import { InputError } from "../core/errors.js";
import { count, fraction, parseOptions } from "../core/options.js";
import type { Insight } from "../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../engine/strategy/stages.js";
import { type Schedule, scheduleSchema } from "../market/schedule.js";
import { expectSignal, type Signal } from "../market/signals/signal.js";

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
    const values = symbols.map((symbol) => history.read(this.#signal, symbol) || 0);
    const scale = this.#measureScale(
      values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0),
    );
    const horizonBars = this.#horizonBars;
    return symbols.flatMap((symbol, i) =>
      values[i] ? { symbol, score: values[i] / scale, horizonBars } : [],
    );
  }

  /** Today's largest value scores 1, unless it is smaller than usual, so that a weak day gives weak views. */
  #measureScale(largest: number): number {
    if (largest === 0) return 1;
    this.#updates++;
    this.#usualSize =
      this.#updates === 1 ? largest : this.#usualSize * (largest / this.#usualSize) ** (1 / this.#updates);
    return Math.max(largest, this.#usualSize);
  }
}
