import { parseOptions } from "../core/options.js";
import type { Slice, UniverseModel } from "../engine/strategy/stages.js";
import { type Schedule, scheduleSchema } from "../market/schedule.js";
import { expectSignal, type Signal } from "../market/signals/signal.js";

export interface SignalUniverseOptions {
  /** Default `"daily"`. */
  readonly schedule?: Schedule;
}

const shape = { schedule: scheduleSchema.default("daily") };

/** The symbols for which a signal is true. */
export class SignalUniverse implements UniverseModel {
  readonly schedule: Schedule;
  readonly warmUpBars: number;
  readonly #filter: Signal;

  constructor(filter: Signal, options?: SignalUniverseOptions) {
    this.warmUpBars = expectSignal(filter, "The filter of SignalUniverse").warmUpBars;
    this.schedule = parseOptions("SignalUniverse", shape, options).schedule;
    this.#filter = filter;
  }

  select({ symbols, history }: Slice): string[] {
    return symbols.filter((symbol) => history.read(this.#filter, symbol));
  }
}
