import * as z from "zod";
import type { SavedOrder } from "../../account/saved-orders.js";

// What a paper account stores. docs/guides/paper.md describes it for other programs.

export const FORMAT = 1;

const date = z.iso.date();
const kind = z.enum(["market", "limit", "stop", "stop-limit", "trailing-stop", "stop-loss", "take-profit"]);
const optionalNumber = z.number().optional();

const order: z.ZodType<SavedOrder> = z.object({
  id: z.int(),
  symbol: z.string(),
  quantity: z.number(),
  kind,
  limit: optionalNumber,
  stop: optionalNumber,
  trail: optionalNumber,
  at: z.enum(["open", "close"]).optional(),
  expiresBars: optionalNumber,
  stopLoss: optionalNumber,
  takeProfit: optionalNumber,
  isPlain: z.boolean().optional(),
  servesTarget: z.boolean().optional(),
  sibling: optionalNumber,
  rule: optionalNumber,
});

const fillEvent = z.object({
  type: z.literal("fill"),
  symbol: z.string(),
  quantity: z.number(),
  price: z.number(),
  fee: z.number(),
  /** The price before slippage. */
  quote: z.number(),
  /** 0 for a fill that had no order. */
  orderId: z.int(),
  kind,
});

const transferEvent = z.object({
  type: z.enum(["deposit", "dividend", "split", "delisting", "interest", "borrow", "correction"]),
  symbol: z.string().optional(),
  quantity: z.number(),
  price: optionalNumber,
  cash: z.number(),
});

const reportedFill = z.object({
  date,
  symbol: z.string(),
  quantity: z.number(),
  price: z.number(),
  fee: z.number(),
});

const booking = z.object({
  /** The place of a reported fill among all of the account's, from 0. */
  fill: z.int(),
  /** Left out where the simulation had no such fill. */
  simulatedPrice: optionalNumber,
  /** The day of the simulated fills that it corrects, if it came after they were recorded. */
  corrects: date.optional(),
});

const day = z.object({
  date,
  equity: z.number(),
  cash: z.number(),
  unitValue: z.number(),
  isRebalance: z.boolean(),
  /** Whether the data ended here, so that the next trading day had to be guessed. */
  isLatest: z.boolean(),
  events: z.array(z.union([fillEvent, transferEvent])),
  /** Set where the day's fills are a broker's. */
  isReported: z.boolean().optional(),
  bookings: z.array(booking).optional(),
  /** What the day's fills left in the order book, and what was in it after the strategy had decided. */
  standing: z.array(order),
  orders: z.array(order),
  lastOrderId: z.int(),
  notes: z.array(z.string()).optional(),
});

export const recordSchema = z.object({
  format: z.literal(FORMAT),
  /** In the first record. */
  opening: z
    .object({
      date,
      cash: z.number(),
      holdings: z.record(z.string(), z.number()),
      simulated: z.boolean(),
      currency: z.string().optional(),
    })
    .optional(),
  /** In the first record, and whenever they change. */
  options: z.record(z.string(), z.unknown()).optional(),
  /** The broker's fills that were new, and the last day of which they tell. */
  report: z.object({ through: date, fills: z.array(reportedFill) }).optional(),
  days: z.array(day),
  /** Each symbol's last two closes, by which to tell whether its prices are restated later. */
  closes: z.record(z.string(), z.object({ date, previous: z.number(), close: z.number() })),
});

/** What one call added to an account. */
export type PaperRecord = z.infer<typeof recordSchema>;
export type PaperDay = PaperRecord["days"][number];
export type Opening = NonNullable<PaperRecord["opening"]>;
export type StoredEvent = PaperDay["events"][number];
export type StoredFill = z.infer<typeof fillEvent>;
export type ReportedFill = z.infer<typeof reportedFill>;
export type Booking = z.infer<typeof booking>;

/** An account's records, read together. */
export interface AccountHistory {
  readonly records: readonly PaperRecord[];
  readonly opening?: Opening;
  readonly options?: Readonly<Record<string, unknown>>;
  readonly days: readonly PaperDay[];
  readonly fills: readonly ReportedFill[];
  /** The last day of which a broker's fills have told, or empty. */
  readonly reportedThrough: string;
}

export function joinRecords(records: readonly PaperRecord[]): AccountHistory {
  return {
    records,
    opening: records[0]?.opening,
    options: records.findLast(({ options }) => options)?.options,
    days: records.flatMap(({ days }) => days),
    fills: records.flatMap(({ report }) => report?.fills ?? []),
    reportedThrough: records.findLast(({ report }) => report)?.report?.through ?? "",
  };
}

/** The symbols that are held, ordered or traded on any of the days from number `first` on. */
export function listSymbols(days: readonly PaperDay[], first = 0): Set<string> {
  const named = days.slice(Math.max(first, 0)).flatMap(({ events, orders }) => [...events, ...orders]);
  return new Set([...sumHoldings(days).keys(), ...named.flatMap(({ symbol }) => symbol ?? [])]);
}

/** The shares that are held after some days. */
export function sumHoldings(
  days: readonly PaperDay[],
  holdings = new Map<string, number>(),
): Map<string, number> {
  for (const { symbol, quantity } of days.flatMap(({ events }) => events)) {
    if (symbol === undefined) continue;
    const shares = (holdings.get(symbol) ?? 0) + quantity;
    if (shares === 0) holdings.delete(symbol);
    else holdings.set(symbol, shares);
  }
  return holdings;
}
