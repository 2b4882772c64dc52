import { countUpTo } from "../../math/statistics.js";
import { roundSplit } from "../adjustment.js";
import type { Day } from "../day.js";
import type { Bars } from "../market.js";
import type { Payment } from "../prices/dividends.js";
import { type AuxiliaryFile, readAuxiliary } from "./auxiliary-files.js";

/** Its factors hold up to and including its day. */
interface FactorRow {
  readonly day: Day;
  readonly price: number;
  readonly split: number;
}

interface Factors {
  readonly rows: readonly FactorRow[];
  /** Bars before this day have no usable factors. */
  readonly firstDay: Day;
}

/** After many reverse splits a factor is written as `inf`, 0 or with too few digits. Lean skips those rows and their days. */
export function readFactors(file: AuxiliaryFile | undefined): Factors {
  const whole = file && readAuxiliary(file, ["date", "price", "split"]);
  if (whole === undefined) return { rows: [], firstDay: -Infinity };
  const isLossy = (row: number): boolean =>
    /inf|e\+/i.test(whole.text(row, "price") + whole.text(row, "split"));
  const table = whole.select(
    Array.from({ length: whole.rowCount }, (_, row) => row).filter((row) => !isLossy(row)),
  );
  const [days, prices, splits] = [table.days("date"), table.numbers("price"), table.numbers("split")];
  const rows = Array.from(days, (day, row) => {
    if (!(prices[row] >= 0 && splits[row] >= 0 && day > (days[row - 1] ?? -Infinity)))
      throw table.error(row, "factors must be above zero, and in order of date.");
    return { day, price: prices[row], split: splits[row] };
  }).filter(({ price, split }) => price * split > 0);
  const lastSkipped = whole.days("date").findLast((day) => day < rows[0]?.day);
  return {
    rows,
    firstDay: lastSkipped === undefined ? -Infinity : Math.max(rows[0].day - 1, lastSkipped + 1),
  };
}

/** The step from one row's factors to the next's falls on the day after the row's. */
export function actionsFromFactors({ rows }: Factors, { days, close }: Bars): Payment[] {
  return rows.slice(0, -1).flatMap((row, at) => {
    const bar = countUpTo(days, row.day);
    if (bar === 0 || bar === days.length) return [];
    const next = rows[at + 1];
    const split = roundSplit(next.split / row.split);
    const dividend = (Math.max(1 - row.price / next.price, 0) * close[bar - 1]) / split;
    return split !== 1 || dividend !== 0 ? { bar, split, dividend } : [];
  });
}
