import { InputError } from "../../core/errors.js";
import { countItemsUpTo } from "../../math/statistics.js";
import type { Conventions } from "./conventions.js";
import { type DateOrder, detectDateOrder, parsePlainDay, parseStamp } from "./date.js";
import { evidenceIn } from "./evidence.js";
import { columnTexts, type Grid, selectRows } from "./grid.js";
import { columnsFlag } from "./header.js";
import { type DecimalMark, detectDecimalMark, isMissing, parseNumber, parsePlainNumber } from "./number.js";
import { cellText } from "./scanner.js";

/** A column of dates and times as written: see `Stamp`. All three are NaN in a blank cell. */
export interface Stamps {
  readonly days: Float64Array;
  /** Left out where no cell has a time. */
  readonly times?: { readonly clocks: Float64Array; readonly offsets: Float64Array };
}

interface Heading<Name extends string> {
  readonly cells: readonly string[];
  /** The row above the header. */
  readonly above: readonly string[];
  readonly separator: string;
  readonly matches: ReadonlyMap<Name, readonly number[]>;
  /** The columns that the user named, or said to ignore. */
  readonly named: readonly number[];
  /** The file has no header, and these cells stand in for one. */
  readonly isImplied: boolean;
}

/** In text that was joined from several files or cut from one: from line `from` on, it is `file` from `line` on. */
export interface Origin {
  readonly from: number;
  readonly file: string;
  readonly line: number;
}

/** The rows under a header, read a column at a time. A column is given by its name or its index. */
export class Table<Name extends string> {
  private decimalMarkIn = evidenceIn(this, detectDecimalMark);
  private dateOrderIn = evidenceIn(this, detectDateOrder);

  constructor(
    readonly file: string,
    readonly header: Heading<Name>,
    private readonly grid: Grid,
    private readonly conventions: Conventions & { readonly origins?: readonly Origin[] },
  ) {}

  get rowCount(): number {
    return this.grid.rowCount;
  }

  /** Whether the file stops in the middle of this table's last row. */
  get isCut(): boolean {
    return this.grid.isCut;
  }

  /** Whether the file ends with this table's last cell, and no line end. */
  get isOpenEnded(): boolean {
    return this.grid.isOpenEnded;
  }

  has(name: Name): boolean {
    return this.header.matches.has(name);
  }

  indexOf(column: Name | number): number {
    if (typeof column === "number") return column;
    const [index, another] = this.header.matches.get(column) ?? [];
    if (index === undefined) throw new InputError(`${this.file} has no column for the ${column}.`);
    if (another === undefined) return index;
    const [first, second] = [this.header.cells[index], this.header.cells[another]];
    throw new InputError(
      first === second
        ? `${this.file} has two columns named "${first}". Remove one.`
        : `${this.file} has both "${first}" and "${second}" for the ${column}. Remove one, or give ${columnsFlag([column, first])}.`,
    );
  }

  /** The rows from `start` up to but not including `end`. */
  slice(start: number, end = this.rowCount): Table<Name> {
    const slots = this.grid.slots.subarray(start * (this.grid.width + 2));
    const ending = end === this.rowCount ? {} : { isCut: false, isOpenEnded: false };
    const grid = { ...this.grid, slots, rowCount: end - start, ...ending };
    return new Table(this.file, this.header, grid, this.conventions);
  }

  /** Some of the rows, whose dates and numbers are still settled by all. */
  select(rows: readonly number[]): Table<Name> {
    const table = new Table(this.file, this.header, selectRows(this.grid, rows), this.conventions);
    table.decimalMarkIn = this.decimalMarkIn;
    table.dateOrderIn = this.dateOrderIn;
    return table;
  }

  line(row: number): number {
    return this.locate(row).line;
  }

  /** The row's file and line, as a message begins. */
  place(row: number): string {
    const { file, line } = this.locate(row);
    return `${file}, line ${line}`;
  }

  /** The rows as they were written. */
  rowBytes(): Buffer {
    const { bytes, slots, width, rowCount } = this.grid;
    return rowCount === 0 ? Buffer.alloc(0) : bytes.subarray(slots[0], slots[rowCount * (width + 2) - 2] - 1);
  }

  /** An error that names the file and the row's line. */
  error(row: number, message: string): InputError {
    return new InputError(`${this.place(row)}: ${message}`);
  }

  text(row: number, column: Name | number): string {
    const { bytes, slots, width } = this.grid;
    const at = row * (width + 2) + this.indexOf(column);
    return cellText(bytes, slots[at], slots[at + 1] - 1);
  }

  /** For a column that the table may lack. */
  textOrEmpty(row: number, name: Name): string {
    return this.has(name) ? this.text(row, name) : "";
  }

  cells(row: number): string[] {
    return this.header.cells.map((_, column) => this.text(row, column));
  }

  /** Empty where blank. `NA` and `000001` stay as they are. */
  texts(column: Name | number): string[] {
    return columnTexts(this.grid, this.indexOf(column));
  }

  /** NaN where blank, `null`, `N/A` or the like. Any other cell that is no number is an error. */
  numbers(column: Name | number, parse = parseNumber): Float64Array {
    const { bytes, slots, width, rowCount } = this.grid;
    const index = this.indexOf(column);
    const values = new Float64Array(rowCount);
    let mark: DecimalMark | undefined;
    let markByte = -1;
    for (let row = 0, at = index; row < rowCount; row++, at += width + 2) {
      values[row] = parsePlainNumber(bytes, slots[at], slots[at + 1] - 1, markByte);
      if (!Number.isNaN(values[row]) || slots[at + 1] - 1 <= slots[at]) continue;
      const text = this.text(row, index);
      if (isMissing(text)) continue;
      if (mark === undefined && /[.,]/.test(text)) {
        mark = this.settleDecimalMark(row, index);
        markByte = mark.charCodeAt(0);
      }
      values[row] = parse(text, mark ?? ".");
      if (!Number.isNaN(values[row])) continue;
      const mixed =
        mark && detectDecimalMark(text) ? ` with "${mark}" as its decimal mark, as the others have` : "";
      throw this.cellError(row, index, `is not a number${mixed}. Correct it, or leave it blank.`);
    }
    return values;
  }

  /** Dates as written, without any time. NaN where blank. */
  days(column: Name | number): Float64Array {
    return this.stamps(column).days;
  }

  /** `timeColumn` holds the time of day, where that stands apart from the date. */
  stamps(column: Name | number, timeColumn?: Name): Stamps {
    const { bytes, slots, width, rowCount } = this.grid;
    const index = this.indexOf(column);
    const days = new Float64Array(rowCount);
    let times: Stamps["times"];
    let order: DateOrder | undefined;
    for (let row = 0, at = index; row < rowCount; row++, at += width + 2) {
      days[row] = timeColumn ? NaN : parsePlainDay(bytes, slots[at], slots[at + 1] - 1);
      if (!Number.isNaN(days[row])) continue;
      const date = this.text(row, index);
      if (isMissing(date)) continue;
      const time = timeColumn && !date.includes(":") ? this.text(row, timeColumn) : "";
      const text = time.includes(":") ? `${date} ${time}` : date;
      const stamp = parseStamp(text, order ?? "day-first");
      const inDoubt = !order && /^\d\d?\D/.test(text) && stamp?.day !== parseStamp(text, "month-first")?.day;
      if (inDoubt) order = this.settleDateOrder(row, index);
      const settled = order && inDoubt ? parseStamp(text, order) : stamp;
      if (settled === undefined) {
        const mixed = order && detectDateOrder(text) ? ` written ${order}, as the others are` : "";
        throw this.cellError(row, index, `is not a date${mixed}. Write it as YYYY-MM-DD.`, text);
      }
      days[row] = settled.day;
      if (Number.isNaN(settled.clock)) continue;
      times ??= {
        clocks: new Float64Array(rowCount).fill(NaN),
        offsets: new Float64Array(rowCount).fill(NaN),
      };
      times.clocks[row] = settled.clock;
      times.offsets[row] = settled.offset;
    }
    return { days, times };
  }

  /** An error that also names the column and quotes the cell. `problem` follows "which". */
  cellError(row: number, column: Name | number, problem: string, text = this.text(row, column)): InputError {
    const shown = JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
    return this.error(
      row,
      `${this.header.cells[this.indexOf(column)] || "a cell"} is ${shown}, which ${problem}`,
    );
  }

  private locate(row: number): { file: string; line: number } {
    const line = this.grid.slots[(row + 1) * (this.grid.width + 2) - 1];
    const { origins = [] } = this.conventions;
    const origin = origins[countItemsUpTo(origins, ({ from }) => from, line) - 1];
    return origin ? { file: origin.file, line: origin.line + line - origin.from } : { file: this.file, line };
  }

  private settleDecimalMark(row: number, index: number): DecimalMark {
    const text = this.text(row, index);
    const usual = this.header.separator !== ";" && !text.includes(",") ? "." : undefined;
    const mark = this.decimalMarkIn(index) ?? this.conventions.decimalMark ?? usual;
    if (mark || Number.isNaN(parseNumber(text, "."))) return mark ?? ".";
    const problem = "could have a decimal mark or a thousands separator, and no other cell tells.";
    throw this.cellError(row, index, `${problem} Give --decimal-mark "." or ",".`);
  }

  private settleDateOrder(row: number, index: number): DateOrder {
    const order = this.dateOrderIn(index) ?? this.conventions.dateOrder;
    if (order) return order;
    const problem = "could be day first or month first, and no other date tells.";
    throw this.cellError(
      row,
      index,
      `${problem} Write YYYY-MM-DD, or give --date-order day-first or month-first.`,
    );
  }
}
