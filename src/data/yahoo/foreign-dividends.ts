import { InputError } from "../../core/errors.js";
import { mainUnit } from "../currency/units.js";
import { DAY_MILLISECONDS, type Day, formatDay } from "../day.js";
import { roundForMessage } from "../findings.js";
import type { YahooClient } from "./client.js";
import type { ChartReply } from "./replies.js";

const OLDEST_RATE_DAYS = 10;

/** Yahoo's symbol for the price of one currency in another. */
export function rateSymbol(from: string, to: string): string {
  return `${from}${to}=X`;
}

/** Puts each dividend that Yahoo states in another currency into the unit of the prices, at the rate of its ex-date. */
export async function convertDividends(
  chart: ChartReply,
  client: YahooClient,
  from: Day,
): Promise<{ chart: ChartReply; notes: string[] }> {
  const [currency, subunits] = mainUnit(chart.meta.currency ?? undefined);
  const rates = new Map<string, ChartReply | undefined>();
  const converted: string[] = [];
  const dividends: ChartReply["events"]["dividends"] = [];
  for (const { date, amount, currency: stated } of chart.events.dividends) {
    const [paidIn, paidSubunits] = mainUnit(stated || undefined);
    if (paidIn === undefined || currency === undefined || paidIn === currency) {
      dividends.push({ date, amount: paidIn && currency ? (amount * subunits) / paidSubunits : amount });
      continue;
    }
    const symbol = rateSymbol(paidIn, currency);
    if (!rates.has(symbol))
      rates.set(symbol, await client.chart(symbol, from - OLDEST_RATE_DAYS).catch(() => undefined));
    const rate = rateAt(rates.get(symbol), date);
    const paid = `${roundForMessage(amount)} ${stated} on ${formatDay(Math.floor(date / DAY_MILLISECONDS))}`;
    if (rate === undefined) {
      throw new InputError(
        `It trades in ${currency} and paid ${paid}, and Yahoo gave no rate (${symbol}) for that day. Try again later, or give a later --from.`,
      );
    }
    converted.push(paid);
    dividends.push({ date, amount: (amount / paidSubunits) * rate * subunits });
  }
  return {
    chart: { ...chart, events: { ...chart.events, dividends } },
    notes: converted.length > 0 ? [`Dividends were converted to ${currency}: ${converted.join(", ")}.`] : [],
  };
}

function rateAt(chart: ChartReply | undefined, time: number): number | undefined {
  const closes = chart?.indicators.quote[0]?.close ?? [];
  const isRecent = (at: number): boolean => at <= time && at > time - OLDEST_RATE_DAYS * DAY_MILLISECONDS;
  const row = chart?.timestamp.findLastIndex((at, index) => isRecent(at) && Number(closes[index]) > 0);
  return closes[row ?? -1] ?? undefined;
}
