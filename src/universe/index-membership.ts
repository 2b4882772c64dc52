import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import type { Slice, UniverseModel } from "../engine/strategy/stages.js";

/** From `start` up to but not including `end`, as `YYYY-MM-DD`. Either may be left open. */
export interface MembershipSpell {
  readonly symbol: string;
  readonly start?: string;
  readonly end?: string;
}

const date = z.iso.date("must be a date written as YYYY-MM-DD").optional();
const shape = { spells: z.array(z.strictObject({ symbol: z.string(), start: date, end: date })) };

/** Dated membership given in code. A data folder's `membership.csv` applies without this. */
export class IndexMembership implements UniverseModel {
  readonly #spells: readonly MembershipSpell[];

  constructor(spells: readonly MembershipSpell[]) {
    this.#spells = parseOptions("IndexMembership", shape, { spells }).spells;
    const backwards = this.#spells.find(({ start, end }) => start && end && end < start);
    if (backwards) throw new InputError(`The membership of ${backwards.symbol} ends before it starts.`);
  }

  /** An index has members that the data lacks, so those are passed over. */
  select({ date, history }: Slice): string[] {
    return this.#spells
      .filter(
        ({ symbol, start = date, end }) =>
          start <= date && !(end && end <= date) && history.barCount(symbol) > 0,
      )
      .map(({ symbol }) => symbol);
  }
}
