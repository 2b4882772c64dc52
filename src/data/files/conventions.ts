import * as z from "zod";
import type { DateOrder } from "./date.js";
import type { DecimalMark } from "./number.js";

/** How to read what a file's own cells leave open. */
export interface Conventions {
  /** For a file whose every date could be read both ways, as 01/02/2024 can. */
  readonly dateOrder?: DateOrder;
  /** For a file whose every number could be read both ways, as 1,234 can. */
  readonly decimalMark?: DecimalMark;
}

export const conventionsShape = {
  dateOrder: z.enum(["day-first", "month-first"]).optional(),
  decimalMark: z.enum([".", ","]).optional(),
};

/** When the exchange's day ends. */
export interface ExchangeClock {
  /** An IANA name. Default: America/New_York. */
  readonly timeZone?: string;
  /** As `HH:MM`. Default: 16:00. */
  readonly closeTime?: string;
}
