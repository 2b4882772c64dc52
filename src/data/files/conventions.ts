import * as z from "zod";
import type { DateOrder } from "./date.js";
import type { DecimalMark } from "./number.js";

/** How to read what a file's own cells leave open. */
export interface Conventions {
  /** For a file whose every date could be read both ways, as 01/02/2024 can. */
  readonly dateOrder?: DateOrder;
  /** For a file whose every number could be read both ways, as 1,234 can. */
  readonly decimalMark?: DecimalMark;
  /** Of every text file, such as `windows-1252` or `gbk`. Default: UTF-8. */
  readonly encoding?: string;
}

export const conventionsShape = {
  dateOrder: z.enum(["day-first", "month-first"]).optional(),
  decimalMark: z.enum([".", ","]).optional(),
  encoding: z.string().optional(),
};

/** The headings that the user gives for columns, as in `{ close: "Último" }`. Files may differ, so each may be a list. */
export const columnsSchema = z.record(z.string(), z.union([z.string(), z.array(z.string())]));

/** When the exchange's day ends. */
export interface ExchangeClock {
  /** An IANA name. Default: America/New_York. */
  readonly timeZone?: string;
  /** As `HH:MM`. Default: 16:00. */
  readonly closeTime?: string;
}
