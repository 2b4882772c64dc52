import { InputError } from "../../core/errors.js";
import { describeMissingRate, rateOn } from "../currency/rates.js";
import type { Download } from "./download.js";
import { rateSymbol } from "./foreign-dividends.js";
import type { Item } from "./request.js";
import type { Bar } from "./traded-history.js";

/** The currency of a stock, or of a series that is traded as a fund is. A yield, a volatility or a rate has none to convert. */
export function priceCurrency({ role }: Item, { currency, bars }: Download): string | undefined {
  return role === "prices" || bars.some(({ volume }) => volume > 0) ? currency : undefined;
}

/** The series that turn one currency into each of the others. */
export function ratesFor(currency: string | undefined, targets: readonly (string | undefined)[]): Item[] {
  return [...new Set(targets)].flatMap((target) =>
    currency && target && target !== currency
      ? { symbol: rateSymbol(currency, target), role: "series" as const }
      : [],
  );
}

/** The bars from the first day that has a rate. A later day without one is an error. */
export function barsWithRates(bars: readonly Bar[], name: string, rates: readonly Bar[] | undefined): Bar[] {
  if (rates === undefined)
    throw new InputError(`It needs the exchange rate ${name}, which could not be fetched.`);
  const pair = {
    name,
    days: Int32Array.from(rates, ({ day }) => day),
    values: Float64Array.from(rates, ({ close }) => close),
  };
  const kept = bars.filter(({ day }) => day >= pair.days[0]);
  const lacking = kept.length === 0 ? bars[0] : kept.find(({ day }) => Number.isNaN(rateOn(pair, day)));
  if (lacking === undefined) return kept;
  throw new InputError(
    `It is in another currency, and ${describeMissingRate([pair], lacking.day)}. Fetch other dates, or a folder of its own.`,
  );
}
