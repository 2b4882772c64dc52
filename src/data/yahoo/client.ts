import YahooFinance from "yahoo-finance2";
import { ExtendedCookieJar } from "yahoo-finance2/lib/cookieJar";
import { getCrumbClear } from "yahoo-finance2/lib/getCrumb";
import * as z from "zod";
import { DAY_MILLISECONDS, type Day } from "../day.js";
import {
  type BalanceSheetsReply,
  balanceSheetsReply,
  type ChartReply,
  chartReply,
  type SummaryReply,
  summaryReply,
} from "./replies.js";
import { type Fetch, RequestError, type RetryOptions, retryingFetch } from "./retrying-fetch.js";

/** One for the process, so that its cookies and their crumb are asked for once. */
const cookieJar = new ExtendedCookieJar();
const ignore = (): void => {};
const UNCHECKED = { validateResult: false } as const;
const FIRST_BALANCE_SHEET = "1985-01-01";

/**
 * The three requests that we make. The library puts a symbol into the address as it is, so it is encoded
 * here. This module loads the library: import it lazily.
 */
export class YahooClient {
  private readonly yahoo: InstanceType<typeof YahooFinance>;
  private crumbCleared?: Promise<void>;

  constructor(fetch: Fetch, retryOptions: RetryOptions) {
    this.yahoo = new YahooFinance({
      fetch: retryingFetch(fetch, retryOptions),
      cookieJar,
      // The version check is the one request that would not go through `fetch`.
      versionCheck: false,
      logger: { info: ignore, warn: ignore, error: ignore, debug: ignore, dir: ignore },
    });
  }

  /** Always up to the present: Yahoo adjusts prices for every split, but lists only those in the range. */
  async chart(symbol: string, from: Day): Promise<ChartReply> {
    const query = {
      // A day early, because an exchange east of Greenwich opens on the previous UTC date.
      period1: new Date((from - 1) * DAY_MILLISECONDS),
      period2: new Date(Date.now() + DAY_MILLISECONDS),
      includePrePost: false,
      events: "div|split",
      return: "object",
    } as const;
    return checked(chartReply, await this.yahoo.chart(encodeURIComponent(symbol), query, UNCHECKED));
  }

  async summary(symbol: string): Promise<SummaryReply> {
    const ask = (): Promise<unknown> =>
      this.yahoo.quoteSummary(
        encodeURIComponent(symbol),
        { modules: ["price", "summaryProfile"] },
        UNCHECKED,
      );
    const reply = await ask().catch(async (error) => {
      if (!(error instanceof RequestError && error.status === 401)) throw error;
      this.crumbCleared ??= getCrumbClear(cookieJar);
      await this.crumbCleared;
      return ask();
    });
    return checked(summaryReply, reply);
  }

  async balanceSheets(symbol: string, type: "annual" | "quarterly"): Promise<BalanceSheetsReply> {
    const query = { period1: FIRST_BALANCE_SHEET, type, module: "balance-sheet" };
    const reply = await this.yahoo.fundamentalsTimeSeries(encodeURIComponent(symbol), query, UNCHECKED);
    return checked(balanceSheetsReply, reply);
  }
}

function checked<Schema extends z.ZodType>(schema: Schema, reply: unknown): z.output<Schema> {
  const parsed = z.safeParse(schema, reply);
  if (parsed.success) return parsed.data;
  throw new RequestError(
    `Yahoo's reply has an unexpected ${parsed.error.issues[0].path.join(".") || "form"}.`,
  );
}
