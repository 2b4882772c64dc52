import { median } from "../../math/median.js";
import { pick } from "../prices/rows.js";
import { assumePublication, findFilledRows, LEAST_SLOW_GAP, usualGap } from "../series/frequency.js";
import type { Field, FieldRows } from "./field.js";

/** One symbol's rows as they were given, in any order. */
export interface GivenRows {
  readonly symbol: string;
  /** Positions in the three columns, which symbols may share. */
  readonly rows: readonly number[];
  readonly periods: Float64Array;
  /** The day from which a row is seen, by its stated publication; NaN where none is stated. */
  readonly knownOn: Float64Array;
  readonly values: Float64Array;
}

interface BuiltField extends Pick<Field, "rows" | "maxAgeDays"> {
  /** Whether some values are seen only after the delay that is assumed for slow series. */
  readonly isDelayed: boolean;
}

/** With no second period to tell, a field is taken to be monthly. */
const UNTOLD_GAP = 31;
/** A field has a rhythm if most of at least so many gaps are near the usual one. */
const FEWEST_TELLING_GAPS = 20;
const REGULAR_SHARE = 0.75;
const GRACE_DAYS = 31;

/** Settles when each value is seen and when it goes stale. `conflict` makes the error for two values of one release. */
export function buildField(
  given: readonly GivenRows[],
  conflict: (symbol: string, row: number, earlier: number) => Error,
): BuiltField {
  const ordered = dropBlanks(given).map(sortRows).map(dropFilledRows);
  const gaps = listGaps(ordered);
  const gap = gaps.length > 0 ? median(gaps) : UNTOLD_GAP;
  let isDelayed = false;
  const rows = ordered.map((own): FieldRows => {
    const positions = Int32Array.from(own.rows);
    const periods = new Int32Array(pick(own.periods, positions));
    const isStated = own.rows.every((row) => !Number.isNaN(own.knownOn[row]));
    const assumed = isStated ? undefined : assumePublication(periods, gap);
    const knownOn = periods.map((period, at) => {
      const stated = own.knownOn[own.rows[at]];
      if (!assumed || !Number.isNaN(stated)) return stated;
      isDelayed ||= assumed[at] > period + 1;
      return assumed[at];
    });
    const values = pick(own.values, positions);
    for (let at = 1; at < values.length; at++) {
      const isSameRelease = periods[at] === periods[at - 1] && knownOn[at] === knownOn[at - 1];
      if (isSameRelease && Math.abs(values[at] - values[at - 1]) > 0) {
        throw conflict(own.symbol, own.rows[at], own.rows[at - 1]);
      }
    }
    return { symbol: own.symbol, periods, knownOn, values };
  });
  return { rows, isDelayed, maxAgeDays: isRegular(gaps, gap) ? Math.round(2 * gap) + GRACE_DAYS : undefined };
}

/**
 * A blank is a period without a value, so that two columns of one row are never read from different periods.
 * A column that is mostly blank is a slower field among the rows of faster ones, and only its values count.
 */
function dropBlanks(given: readonly GivenRows[]): GivenRows[] {
  const filled = given.map((own) => ({
    ...own,
    rows: own.rows.filter((row) => !Number.isNaN(own.values[row])),
  }));
  const hasValues = (_: GivenRows, at: number): boolean => filled[at].rows.length > 0;
  const [all, known] = [given.filter(hasValues), filled.filter(hasValues)];
  const count = (symbols: GivenRows[]): number => symbols.reduce((total, { rows }) => total + rows.length, 0);
  return 2 * count(known) < count(all) ? known : all;
}

function sortRows(own: GivenRows): GivenRows {
  const { periods, knownOn } = own;
  const release = (row: number): number => (Number.isNaN(knownOn[row]) ? periods[row] : knownOn[row]);
  return { ...own, rows: own.rows.toSorted((a, b) => periods[a] - periods[b] || release(a) - release(b)) };
}

/** A slow field that was filled forward over daily rows would otherwise be seen the day after its period. */
function dropFilledRows(own: GivenRows): GivenRows {
  if (own.rows.some((row) => !Number.isNaN(own.knownOn[row]))) return own;
  const rows = Int32Array.from(own.rows);
  const periods = new Int32Array(pick(own.periods, rows));
  const kept = usualGap(periods) < LEAST_SLOW_GAP && findFilledRows(periods, pick(own.values, rows));
  return kept ? { ...own, rows: kept.map((at) => rows[at]) } : own;
}

function listGaps(ordered: readonly GivenRows[]): number[] {
  const gaps: number[] = [];
  for (const { rows, periods } of ordered) {
    for (let at = 1; at < rows.length; at++) {
      if (periods[rows[at]] > periods[rows[at - 1]]) gaps.push(periods[rows[at]] - periods[rows[at - 1]]);
    }
  }
  return gaps;
}

function isRegular(gaps: readonly number[], usual: number): boolean {
  const near = gaps.filter((gap) => Math.abs(gap - usual) < Math.max(usual / 4, LEAST_SLOW_GAP - 1));
  return gaps.length >= FEWEST_TELLING_GAPS && near.length >= REGULAR_SHARE * gaps.length;
}
