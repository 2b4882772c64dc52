import * as z from "zod";
import { listNames } from "../core/lists.js";
import { count, parseOptions } from "../core/options.js";
import type { Slice, UniverseModel } from "../engine/strategy/stages.js";
import { type Schedule, scheduleSchema } from "../market/schedule.js";
import { topBy } from "./top.js";

export interface LargestByCapOptions {
  readonly count: number;
  /** One sector or several, in any letter case. Default: all. */
  readonly sector?: string | readonly string[];
  /** Default `"monthly"`. */
  readonly schedule?: Schedule;
}

const shape = {
  count: count(),
  sector: z.union([z.string(), z.array(z.string())]).optional(),
  schedule: scheduleSchema.default("monthly"),
};

/** The largest companies by point-in-time market cap. A symbol with no cap yet is not chosen. */
export class LargestByCap implements UniverseModel {
  readonly schedule: Schedule;
  readonly #count: number;
  readonly #sectors: readonly string[] | undefined;
  #hasWarned = false;

  constructor(options: LargestByCapOptions) {
    const { count, sector, schedule } = parseOptions("LargestByCap", shape, options);
    this.schedule = schedule;
    this.#count = count;
    this.#sectors = sector === undefined ? undefined : [sector].flat().map((name) => name.toLowerCase());
  }

  select({ symbols, history, log }: Slice): string[] {
    const inSector = (symbol: string): boolean =>
      this.#sectors?.includes(history.sector(symbol)?.toLowerCase() ?? "") ?? true;
    const chosen = topBy(symbols.filter(inSector), this.#count, (symbol) => history.marketCap(symbol));
    if (chosen.length === 0 && !this.#hasWarned) {
      const known = listNames([...new Set(symbols.flatMap((symbol) => history.sector(symbol) ?? []))].sort());
      const where = this.#sectors
        ? ` in ${this.#sectors.join(" or ")} (the sectors known today: ${known})`
        : "";
      log(`The universe is empty: no symbol${where} has a market cap.`);
      this.#hasWarned = true;
    }
    return chosen;
  }
}
