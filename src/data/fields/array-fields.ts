import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { append } from "../../core/lists.js";
import { isList } from "../../math/array-input.js";
import { parseDay } from "../day.js";
import { buildField, type GivenRows } from "./build-field.js";
import type { Field } from "./field.js";

/** A row of a field file. */
export interface FieldRecord {
  readonly date: string;
  readonly published?: string;
  readonly value: number;
}

/** By name: dated records, or a value for each of the market's dates, which is published on it and NaN for none. */
export type SymbolFields = Readonly<Record<string, ArrayLike<number> | readonly FieldRecord[]>>;

const record = z.strictObject({
  date: z.string(),
  published: z.string().optional(),
  value: z.number().or(z.nan()),
});
const numbers = z.custom<ArrayLike<number>>(
  (given) =>
    isList(given) && !Array.from(given as ArrayLike<unknown>).some((value) => value instanceof Object),
);

export const symbolFieldsSchema: z.ZodType<SymbolFields> = z.record(
  z.string(),
  z.union([numbers, z.array(record)], "must be an array of numbers, or of { date, published, value }"),
);

export function toFields(bySymbol: readonly (readonly [string, SymbolFields])[], days: Int32Array): Field[] {
  const given = new Map<string, GivenRows[]>();
  for (const [symbol, fields] of bySymbol) {
    for (const [name, entries] of Object.entries(fields)) {
      const isRecords = entries[0] instanceof Object;
      if (!isRecords && entries.length > days.length) {
        throw new InputError(
          `The field ${name} of ${symbol} has ${entries.length} values but there are only ${days.length} dates.`,
        );
      }
      const rows = isRecords
        ? fromRecords(entries as readonly FieldRecord[])
        : fromColumn(entries as ArrayLike<number>, days);
      append(given, name, { symbol, ...rows });
    }
  }
  return Array.from(given, ([name, own]) => {
    const { rows, maxAgeDays } = buildField(
      own,
      (symbol) =>
        new InputError(`The field ${name} of ${symbol} has two values with the same date and publication.`),
    );
    return { name, rows, maxAgeDays };
  });
}

function fromRecords(records: readonly FieldRecord[]): Omit<GivenRows, "symbol"> {
  return {
    rows: [...records.keys()],
    periods: Float64Array.from(records, ({ date }) => parseDay(date)),
    knownOn: Float64Array.from(records, ({ published }) =>
      published === undefined ? Number.NaN : parseDay(published) + 1,
    ),
    values: Float64Array.from(records, ({ value }) => value),
  };
}

function fromColumn(column: ArrayLike<number>, days: Int32Array): Omit<GivenRows, "symbol"> {
  const periods = new Float64Array(days);
  return {
    rows: [...days.keys()].filter((row) => Number.isFinite(column[row])),
    periods,
    knownOn: periods.map((day) => day + 1),
    values: new Float64Array(column),
  };
}
