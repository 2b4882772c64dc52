import { InputError } from "../core/errors.js";
import { count, parseOptions } from "../core/options.js";
import type { Slice, UniverseModel } from "../engine/strategy/stages.js";
import { type Schedule, scheduleSchema } from "../market/schedule.js";
import { topBy } from "./top.js";

export interface MostTradedOptions {
  readonly count: number;
  /** Default 21. */
  readonly windowBars?: number;
  /** Default `"monthly"`. */
  readonly schedule?: Schedule;
}

const shape = {
  count: count(),
  windowBars: count().default(21),
  schedule: scheduleSchema.default("monthly"),
};

/** The symbols with the highest dollar volume: close × volume, summed over a trailing window. */
export class MostTraded implements UniverseModel {
  readonly schedule: Schedule;
  readonly warmUpBars: number;
  readonly #count: number;

  constructor(options: MostTradedOptions) {
    const { count, windowBars, schedule } = parseOptions("MostTraded", shape, options);
    this.schedule = schedule;
    this.warmUpBars = windowBars;
    this.#count = count;
  }

  select({ symbols, history }: Slice): string[] {
    if (!symbols.some((symbol) => history.hasVolumes(symbol))) {
      throw new InputError("MostTraded needs volumes, and the data has none.");
    }
    return topBy(symbols, this.#count, (symbol) => history.tradedValue(symbol, this.warmUpBars));
  }
}
