import { InputError } from "../../core/errors.js";
import { formatDay, indexFrom } from "../day.js";
import type { StatedAction } from "../files/action-files.js";
import type { Report } from "../findings.js";
import type { Bars } from "../market.js";
import type { Payment } from "./dividends.js";
import type { Trading } from "./moves.js";
import { weighSplit } from "./splits.js";

/** What `actions.csv` says of one bar. What it leaves out stands as the price file has it. */
export interface Correction {
  readonly split?: number;
  readonly dividend?: number;
  /** A row has a split of 1, so what is left of the bar's move is real. */
  readonly isReal?: boolean;
}

/** The bar whose open an action precedes; undefined where it can reach no holder. */
function barAfter(days: Int32Array, { day }: StatedAction): number | undefined {
  const bar = indexFrom(days, day);
  return bar > 0 && bar < days.length ? bar : undefined;
}

/** The stated amounts by bar. Rows that share a bar add up, but the very same row twice counts once. */
export function placeStated(days: Int32Array, rows: readonly StatedAction[]): Map<number, Correction> {
  const placed = new Map<number, Correction>();
  const distinct = new Map(rows.map((row) => [[row.day, row.split, row.dividend].join(), row]));
  for (const row of distinct.values()) {
    const bar = barAfter(days, row);
    if (bar === undefined || row.delistingReturn !== undefined) continue;
    const { split, dividend, isReal } = placed.get(bar) ?? {};
    placed.set(bar, {
      split: row.split === undefined ? split : row.split * (split ?? 1),
      dividend: row.dividend === undefined ? dividend : row.dividend + (dividend ?? 0),
      isReal: isReal || row.split === 1,
    });
  }
  return placed;
}

/** A price file's column of splits or dividends, with those of a vendor's list. Where both have some, they must agree. */
export function joinList(
  own: Float64Array | undefined,
  name: "split" | "dividend",
  listed: ReadonlyMap<number, Correction>,
  corrections: ReadonlyMap<number, Correction>,
  days: Int32Array,
  report: Report,
): Float64Array | undefined {
  const none = name === "split" ? 1 : 0;
  const amounts = [...listed].filter(
    ([bar, row]) => (row[name] ?? none) !== none && corrections.get(bar)?.[name] === undefined,
  );
  if (amounts.length === 0) return own;
  const hasOwn = own?.some((amount) => (amount || none) !== none);
  const column = own ?? new Float64Array(days.length);
  for (const [bar, { [name]: amount = none }] of amounts) {
    if (!hasOwn) column[bar] = amount;
    else if (!(Math.abs(column[bar] / amount - 1) < 0.01)) {
      const problem = `has a ${name} of ${column[bar] || "none"} here, and of ${amount} in the list beside it. State the right one.`;
      report("fault", "two amounts", bar, problem, { row: { day: days[bar], [name]: amount } });
    }
  }
  return column;
}

/** Lays the user's rows over what the files gave. A split that the closes plainly allow for is not applied again. */
export function applyCorrections(
  bars: Trading,
  actions: readonly Payment[],
  corrections: ReadonlyMap<number, Correction>,
  report: Report,
): readonly Payment[] {
  if (corrections.size === 0) return actions;
  const byBar = new Map(actions.map((action) => [action.bar, action]));
  for (const [bar, correction] of corrections) {
    const dividend = correction.dividend ?? byBar.get(bar)?.dividend ?? 0;
    let split = correction.split ?? byBar.get(bar)?.split ?? 1;
    if (
      correction.split !== undefined &&
      !correction.isReal &&
      weighSplit(bars, bar, split, dividend).verdict === "smooth"
    ) {
      report(
        "warning",
        "split inside",
        bar,
        "has a split in actions.csv that its closes already allow for. It is not applied again.",
      );
      split = 1;
    }
    byBar.set(bar, { bar, split, dividend });
  }
  return [...byBar.values()].sort((a, b) => a.bar - b.bar);
}

/** The delisting that a row states. It is dated by the last bar or any later day. */
export function statedDelisting(
  { symbol, days }: Bars,
  rows: readonly StatedAction[],
): Pick<Bars, "delistedOn" | "delistingReturn"> {
  const [row, another] = rows.filter(({ delistingReturn }) => delistingReturn !== undefined);
  if (row === undefined) return {};
  if (another) throw new InputError(`${another.place}: ${symbol} has a second delisting return. Keep one.`);
  const last = days[days.length - 1];
  if (row.day < last) {
    throw new InputError(
      `${row.place}: ${symbol} is delisted on ${formatDay(row.day)}, but has prices until ${formatDay(last)}. Correct the date, or remove those prices.`,
    );
  }
  return { delistedOn: Math.max(row.day, last + 1), delistingReturn: row.delistingReturn };
}
