import type { Market } from "../../data/market.js";
import { countUpTo } from "../../math/statistics.js";
import {
  barOn,
  findNextBreak,
  isWithin,
  listAbsent,
  listWithin,
  marketCalendar,
  type Spell,
} from "../calendar.js";
import { findShut } from "../closures.js";

/** Who was in a run's universe on each day so far, for signals that compare symbols. */
export class UniverseRecord {
  /** While the universe model chooses, its signals compare all the candidates. */
  isSelecting = false;
  readonly #market: Market;
  readonly #spells: readonly (readonly Spell[])[];
  readonly #selectionIndices: number[] = [];
  /** Each has a flag for every symbol id. */
  readonly #selections: Uint8Array[] = [];
  #latest?: { readonly from: number; readonly until: number; readonly ids: readonly number[] };

  /** `spells` says, by symbol id, when each is a candidate. */
  constructor(market: Market, spells = marketCalendar(market).members) {
    this.#market = market;
    this.#spells = spells;
  }

  /**
   * Takes the universe model's choice, which holds from `index` on, and says whether it is a new one. Before the first,
   * every candidate is a member.
   */
  select(index: number, flags: Uint8Array): boolean {
    const latest = this.#selections.at(-1);
    if (latest && Buffer.compare(latest, flags) === 0) return false;
    this.#selectionIndices.push(index);
    this.#selections.push(flags);
    return true;
  }

  /** Those that are not halted. */
  candidates(index: number): readonly number[] {
    const latest = this.#latest;
    if (latest && latest.from <= index && index < latest.until) return latest.ids;
    const within = listWithin(this.#spells, index);
    const absent = listAbsent(this.#market, within.ids, index);
    const shut = findShut(this.#market, absent, index);
    const halted = new Set(absent.filter((id) => !shut.has(id)));
    const ids = halted.size > 0 ? within.ids.filter((id) => !halted.has(id)) : within.ids;
    const until = absent.length > 0 ? index + 1 : Math.min(within.until, findNextBreak(this.#market, index));
    this.#latest = { from: index, until, ids };
    return ids;
  }

  isMember(id: number, index: number): boolean {
    const { securities, days } = this.#market;
    const selected = this.isSelecting
      ? undefined
      : this.#selections[countUpTo(this.#selectionIndices, index) - 1];
    if (selected?.[id] === 0 || !isWithin(this.#spells[id], index)) return false;
    return barOn(securities[id], days, index) >= 0 || this.candidates(index).includes(id);
  }

  members(index: number): readonly number[] {
    const selected = this.#selections[countUpTo(this.#selectionIndices, index) - 1];
    return selected ? this.candidates(index).filter((id) => selected[id] === 1) : this.candidates(index);
  }
}
