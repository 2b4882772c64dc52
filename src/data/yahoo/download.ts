import { InputError } from "../../core/errors.js";
import { DAY_MILLISECONDS, type Day } from "../day.js";
import type { YahooClient } from "./client.js";
import { convertDividends } from "./foreign-dividends.js";
import { type Company, inTradedShares } from "./market-caps.js";
import { RequestError } from "./retrying-fetch.js";
import { type Role, type TradedHistory, tradedHistory } from "./traded-history.js";

/** All that Yahoo says of one symbol, from a day to the present. */
export interface Download extends TradedHistory {
  readonly company?: Company;
  /** Why the company could not be asked about. Its prices are good all the same. */
  readonly companyFailure?: string;
}

const LONGEST_MESSAGE = 200;

export async function download(
  client: YahooClient,
  symbol: string,
  role: Role,
  from: Day,
): Promise<Download> {
  let history: TradedHistory;
  try {
    const askedAt = Date.now();
    const { chart, notes } = await convertDividends(await client.chart(symbol, from), client, from);
    const traded = tradedHistory(chart, role, askedAt);
    history = { ...traded, repairs: [...notes, ...traded.repairs] };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(explain(error as Error), { cause: error });
  }
  if (role === "series" || history.bars.length === 0) return history;
  try {
    return { ...history, company: await downloadCompany(client, symbol, history) };
  } catch (error) {
    return { ...history, companyFailure: (error as Error).message.slice(0, LONGEST_MESSAGE) };
  }
}

function httpStatus(error: unknown): number | undefined {
  return error instanceof RequestError ? error.status : undefined;
}

function explain(error: Error): string {
  if (httpStatus(error) === 404) return "Yahoo does not know this symbol. It may be misspelt or delisted.";
  if (httpStatus(error) === 400) return "Yahoo has no prices for these dates.";
  if (error instanceof RequestError) return `${error.message} Try again later.`;
  return `Yahoo's reply could not be read (${error.message.slice(0, LONGEST_MESSAGE)}).`;
}

/** Yahoo answers 404 where it has no fundamentals, as for a fund. */
function orNothing(error: unknown): undefined {
  if (httpStatus(error) !== 404) throw error;
}

async function downloadCompany(
  client: YahooClient,
  symbol: string,
  history: TradedHistory,
): Promise<Company> {
  const summary = await client.summary(symbol).catch(orNothing);
  const sector = summary?.summaryProfile?.sector || undefined;
  const { marketCap, regularMarketPrice } = summary?.price ?? {};
  if (marketCap === undefined || regularMarketPrice === undefined) return { sector, counts: [] };

  const reported = new Map<Day, number>();
  for (const type of ["annual", "quarterly"] as const) {
    for (const sheet of (await client.balanceSheets(symbol, type).catch(orNothing)) ?? []) {
      const shares = sheet.ordinarySharesNumber ?? sheet.shareIssued;
      if (shares !== undefined) reported.set(Math.floor(sheet.date / DAY_MILLISECONDS), shares);
    }
  }
  // Where the price is in pence, the cap is still in pounds.
  const quotedShares = marketCap / (regularMarketPrice / history.subunits);
  const counts = Array.from(reported, ([day, shares]) => ({ day, shares }));
  return { sector, counts: inTradedShares(counts, quotedShares, history.actions) };
}
