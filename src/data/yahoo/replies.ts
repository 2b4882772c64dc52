import * as z from "zod";

/** Milliseconds since 1970. The library turns Yahoo's seconds into dates only where its own schema fits. */
const instant = z.union([
  z.date().transform((date) => date.getTime()),
  z.number().transform((seconds) => seconds * 1000),
]);
const column = z.array(z.number().nullable()).default([]);
const positive = z.number().positive();

/** The library's events are a list or an object keyed by time. */
function events<Event extends z.ZodType>(event: Event): z.ZodType<z.output<Event>[]> {
  return z.preprocess((given) => Object.values(given ?? {}), z.array(event));
}

/** What we use of each reply. The library's own schemas refuse a whole reply over a field that we ignore. */
export const chartReply = z.object({
  meta: z.object({
    currency: z.string().nullish(),
    exchangeTimezoneName: z.string(),
    dataGranularity: z.literal("1d").optional(),
    currentTradingPeriod: z.object({ regular: z.object({ end: instant }) }).optional(),
  }),
  timestamp: z.array(instant).default([]),
  indicators: z.object({
    quote: z.array(z.object({ open: column, high: column, low: column, close: column, volume: column })),
  }),
  events: z
    .object({
      dividends: events(
        z.object({ date: instant, amount: z.number(), currency: z.string().nullish() }),
      ).default([]),
      splits: events(z.object({ date: instant, numerator: positive, denominator: positive })).default([]),
    })
    .default({ dividends: [], splits: [] }),
});

const figure = positive.optional().catch(undefined);

export const summaryReply = z.object({
  price: z.object({ marketCap: figure, regularMarketPrice: figure }).optional(),
  summaryProfile: z.object({ sector: z.string().nullish() }).optional(),
});

export const balanceSheetsReply = z.array(
  z.object({ date: instant, ordinarySharesNumber: figure, shareIssued: figure }),
);

export type ChartReply = z.output<typeof chartReply>;
export type SummaryReply = z.output<typeof summaryReply>;
export type BalanceSheetsReply = z.output<typeof balanceSheetsReply>;
