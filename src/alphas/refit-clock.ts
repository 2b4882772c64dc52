import { parseDay, periodOf } from "../data/day.js";
import type { Schedule } from "../engine/schedule.js";
import type { Slice } from "../engine/stages.js";

/** Tells a model when to refit: at its first update, on a schedule, and when its symbols change. */
export class RefitClock {
  readonly #schedule: Schedule;
  #last?: { readonly date: string; readonly tradingDays: number; readonly symbols: readonly string[] };

  constructor(schedule: Schedule) {
    this.#schedule = schedule;
  }

  /** Whether a refit is due, in which case the clock starts again. */
  tick(slice: Slice): boolean {
    const { date, history, symbols } = slice;
    const due = this.#isDue(slice);
    if (due) this.#last = { date, tradingDays: history.tradingDays, symbols: [...symbols] };
    return due;
  }

  #isDue({ date, history, symbols }: Slice): boolean {
    const last = this.#last;
    const schedule = this.#schedule;
    if (!last || schedule === "daily") return true;
    if (symbols.length !== last.symbols.length) return true;
    if (symbols.some((symbol, index) => symbol !== last.symbols[index])) return true;
    if (typeof schedule === "number") return history.tradingDays - last.tradingDays >= schedule;
    return periodOf(parseDay(date), schedule) !== periodOf(parseDay(last.date), schedule);
  }
}
