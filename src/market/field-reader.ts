import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import { count, limit, parseOptions } from "../core/options.js";
import { remember } from "../core/remember.js";
import type { Day } from "../data/day.js";
import type { Field, FieldRows } from "../data/fields/field.js";
import { plainHeading } from "../data/files/header.js";
import type { Market } from "../data/market.js";
import { countUpTo } from "../math/statistics.js";

export interface FieldOptions {
  /** 1 gives the period before the latest. Default 0. */
  readonly periodsAgo?: number;
  /** Adds up this many periods, as 4 does for a year of quarters. Default 1. */
  readonly sumPeriods?: number;
  /**
   * The value is unknown once the latest period has been public for more calendar days than this. Default: two of the
   * field's usual periods and a month, and no limit for a field that comes at no regular interval.
   */
  readonly maxAgeDays?: number;
}

const shape = {
  periodsAgo: count(0).optional(),
  sumPeriods: count().optional(),
  maxAgeDays: limit.optional(),
};

export function checkFieldOptions(owner: string, options: FieldOptions | undefined): FieldOptions {
  return options === undefined ? {} : parseOptions(owner, shape, options);
}

interface IndexedRows extends FieldRows {
  /** Ascending: the first day on which a row, or any after it, is seen. */
  readonly reachedOn: Int32Array;
  /** How many rows the last reading had reached. Days are mostly read in order. */
  reached: number;
}

const readers = new WeakMap<Market, Map<string, FieldReader>>();

/** A field as it was known on any day. */
export class FieldReader {
  readonly #rows: readonly (IndexedRows | undefined)[];
  readonly #maxAgeDays: number;
  readonly #found: number[] = [];

  static of(market: Market, name: string): FieldReader {
    const known = remember(readers, market, () => new Map<string, FieldReader>());
    const reader = known.get(name) ?? new FieldReader(market, findField(market, name));
    known.set(name, reader);
    return reader;
  }

  private constructor({ symbols }: Market, { rows, maxAgeDays = Infinity }: Field) {
    const bySymbol = new Map(rows.map((own) => [own.symbol, own]));
    this.#rows = symbols.map((symbol) => {
      const own = bySymbol.get(symbol);
      if (!own) return undefined;
      const reachedOn = own.knownOn.slice();
      for (let row = reachedOn.length - 2; row >= 0; row--)
        reachedOn[row] = Math.min(reachedOn[row], reachedOn[row + 1]);
      return { ...own, reachedOn, reached: 0 };
    });
    this.#maxAgeDays = maxAgeDays;
  }

  value(
    id: number,
    today: Day,
    { periodsAgo = 0, sumPeriods = 1, maxAgeDays = this.#maxAgeDays }: FieldOptions,
  ): number {
    const wanted = periodsAgo + sumPeriods;
    if (this.#collect(id, today, wanted, maxAgeDays) < wanted) return Number.NaN;
    let total = 0;
    for (let ago = periodsAgo; ago < wanted; ago++) total += this.#found[ago];
    return total;
  }

  /** At most `count`, oldest first, however old they are. */
  periods(id: number, today: Day, count: number): Float64Array {
    const found = this.#collect(id, today, count, Infinity);
    return Float64Array.from(this.#found.slice(0, found)).reverse();
  }

  /** Puts the latest periods' values in `#found`, newest first and each as last restated, and says how many there are. */
  #collect(id: number, today: Day, count: number, maxAgeDays: number): number {
    const own = this.#rows[id];
    if (!own) return 0;
    const { periods, knownOn, values, reachedOn } = own;
    const isPassed = (row: number): boolean => row < reachedOn.length && reachedOn[row] <= today;
    if (isPassed(own.reached)) own.reached++;
    if (isPassed(own.reached) || (own.reached > 0 && !isPassed(own.reached - 1)))
      own.reached = countUpTo(reachedOn, today);
    let found = 0;
    for (let row = own.reached - 1; row >= 0 && found < count; ) {
      let value = Number.NaN;
      let since = Infinity;
      for (const period = periods[row]; row >= 0 && periods[row] === period; row--) {
        if (knownOn[row] > today) continue;
        since = knownOn[row];
        if (Number.isNaN(value)) value = values[row];
      }
      if (since === Infinity) continue;
      if (found === 0 && today - since >= maxAgeDays) return 0;
      this.#found[found++] = value;
    }
    return found;
  }
}

function findField({ fields = [] }: Market, name: string): Field {
  const fullName = ({ table, name }: Field): string => (table === undefined ? name : `${table}.${name}`);
  for (const spell of [String, plainHeading]) {
    const found = fields.filter((field) =>
      [field.name, fullName(field)].map((each) => spell(each)).includes(spell(String(name))),
    );
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      throw new InputError(
        `Several files have a field "${name}". Write ${found.map((field) => `"${fullName(field)}"`).join(" or ")}.`,
      );
    }
  }
  const others =
    fields.length > 0
      ? `Its fields are: ${listNames(fields.map(fullName), 40)}.`
      : 'Fields come from files in its folder "fields".';
  throw new InputError(`The data has no field "${name}". ${others}`);
}
