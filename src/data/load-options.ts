import * as z from "zod";
import { currencySchema } from "./currency/units.js";
import {
  type Conventions,
  columnsSchema,
  conventionsShape,
  type ExchangeClock,
} from "./files/conventions.js";

export interface LoadOptions extends Conventions, ExchangeClock {
  /** Default: all. */
  readonly symbols?: readonly string[];
  /** Headings that are not known, by the column that each is, as in `{ close: "Último", ignore: "Var%" }`. */
  readonly columns?: Readonly<Record<string, string | readonly string[]>>;
  /** The currency to convert prices, dividends and caps to, such as `USD`. */
  readonly currency?: string;
  /** Whether to keep the parsed data in the user's cache folder. Default: true. */
  readonly cache?: boolean;
}

export const loadShape = {
  symbols: z.array(z.string()).min(1, "must name at least one symbol").optional(),
  timeZone: z.string().optional(),
  closeTime: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "must be a time such as 16:00")
    .optional(),
  ...conventionsShape,
  columns: columnsSchema.optional(),
  currency: currencySchema.optional(),
  cache: z.boolean().default(true),
};
