import { dueDays, type Schedule } from "../market/schedule.js";
import type { Universe } from "./universe.js";

/**
 * Says which schedules are due today. One that falls on a day when nothing in the universe trades, as beside
 * a strategy that trades on other days, is due on the next day when something does.
 */
export class Timetable {
  readonly #days: Int32Array;
  readonly #firstIndex: number;
  readonly #followed: (() => boolean)[] = [];
  #today = -1;
  #isOpen = true;
  /** The first of the closed days that lead up to today, or else today. */
  #since = -1;

  constructor(days: Int32Array, firstIndex: number) {
    this.#days = days;
    this.#firstIndex = firstIndex;
  }

  advanceTo(index: number, universe: Universe): void {
    if (this.#isOpen) this.#since = index;
    this.#today = index;
    this.#isOpen = universe.isOpen(index);
  }

  follow(schedule: Schedule): () => boolean {
    const isDueOn = dueDays(schedule, this.#days, this.#firstIndex);
    const isDue = (): boolean => {
      if (!this.#isOpen) return false;
      for (let index = this.#since; index <= this.#today; index++) if (isDueOn(index)) return true;
      return false;
    };
    this.#followed.push(isDue);
    return isDue;
  }

  /** Whether any schedule that was given to `follow` is due today. */
  isAnyDue(): boolean {
    const followed = this.#followed;
    for (let i = 0; i < followed.length; i++) if (followed[i]()) return true;
    return false;
  }
}
