import { InputError } from "../../core/errors.js";
import type { ExchangeClock } from "./conventions.js";
import { parseStamp } from "./date.js";
import { timeAgainstClose } from "./exchange-time.js";
import { columnsFlag, IGNORE, plainHeading } from "./header.js";
import { isMissing } from "./number.js";
import type { Table } from "./table.js";

/** Give these to a table's `available` column, which `--columns available=…` then names. */
export const AVAILABLE_HEADINGS: readonly string[] = ["available", "available on", "release date"];

const PUBLICATION =
  /avail|publi|^pubdate|releas|filing|filed|announc|^anndate|accepted|disclos|known|vintage|realtimestart|公告|发布/;
/** Dates that only describe a row's period. */
const PERIOD = /^(fiscal)?(period|quarter|month|year)(start|begin|end|ending|ended)?(date)?$|^realtimeend$/;
const SAMPLED_CELLS = 20;
/** A number such as 43000 or 201501 is a date only if it follows the row's own this closely. */
const NEAR_DAYS = 400;

interface Publication {
  /** Every column of dates but the rows' own. None of them holds values. */
  readonly dateColumns: readonly number[];
  /** The one that says when each row became public, if one does. */
  readonly column?: number;
}

/** Whether a heading, over a column of dates, says that they are those of publication. */
export function isPublicationHeading(heading: string): boolean {
  return PUBLICATION.test(plainHeading(heading));
}

/**
 * Finds the column that says when each row became public. Any other column of dates that is not understood
 * is an error, because it may be that one.
 */
export function findPublication<Name extends string>(
  table: Table<Name | "available">,
  dateColumn: number,
): Publication {
  const { cells, named, matches } = table.header;
  const stated = matches.get("available") ?? [];
  const otherwiseUsed = [...matches.values()].flat().filter((column) => !stated.includes(column));
  const dateColumns = [...cells.keys()].filter(
    (column) =>
      column !== dateColumn &&
      (stated.includes(column) || (!otherwiseUsed.includes(column) && holdsDates(table, column, dateColumn))),
  );
  const chosen = stated.find((column) => named.includes(column));
  if (chosen !== undefined) return { dateColumns, column: chosen };
  const open = dateColumns.filter((column) => !named.includes(column));
  const [column, another] = open.filter((at) => isPublicationHeading(cells[at]));
  if (another !== undefined) {
    throw new InputError(
      `${table.file} has both "${cells[column]}" and "${cells[another]}". Say which dates each row's publication, as in ${columnsFlag(["available", cells[column]])}.`,
    );
  }
  const unknown = open.find(
    (at) => at !== column && !PERIOD.test(plainHeading(cells[at])) && !repeatsDates(table, at, dateColumn),
  );
  if (unknown !== undefined) {
    throw new InputError(
      `${table.file} has a second column of dates, "${cells[unknown]}". If it says when each row became public, ` +
        `give ${columnsFlag(["available", cells[unknown]])}, and otherwise ${columnsFlag([IGNORE, cells[unknown]])}.`,
    );
  }
  return {
    dateColumns,
    column: column ?? (isPublicationHeading(cells[dateColumn]) ? dateColumn : undefined),
  };
}

/** The day from which each row is public: its date, or the next day for a time after the close. NaN where blank. */
export function publicationDays<Name extends string>(
  table: Table<Name>,
  column: number,
  clock: ExchangeClock,
): Float64Array {
  const stamps = table.stamps(column);
  const { days, times } = stamps;
  if (times === undefined) return days;
  const { knownOn } = timeAgainstClose(stamps, table.header.cells[column], clock);
  return days.map((day, row) => (times.clocks[row] > 0 ? knownOn[row] : day));
}

function holdsDates<Name extends string>(table: Table<Name>, column: number, dateColumn: number): boolean {
  const dayOf = (text: string): number =>
    (parseStamp(text, "day-first") ?? parseStamp(text, "month-first"))?.day ?? NaN;
  const step = Math.ceil(table.rowCount / SAMPLED_CELLS);
  let dates = 0;
  for (let row = 0; row < table.rowCount; row++) {
    const text = table.text(row, column);
    if (isMissing(text)) continue;
    const distance = dayOf(text) - dayOf(table.text(row, dateColumn));
    const isPlainNumber = /^-?\d+([.,]\d+)?$/.test(text);
    if (
      isPlainNumber
        ? !(distance >= 0 && distance <= NEAR_DAYS && /^\d+(\.0)?$/.test(text))
        : Number.isNaN(dayOf(text))
    )
      return dates > 0 && !isPlainNumber;
    dates++;
    row += step - 1;
  }
  return dates > 0;
}

function repeatsDates<Name extends string>(table: Table<Name>, column: number, dateColumn: number): boolean {
  const own = table.days(dateColumn);
  return table.days(column).every((day, row) => Number.isNaN(day) || day === own[row]);
}
