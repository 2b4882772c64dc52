import { CashBuyingPower } from "../account/buying-power.js";
import { MarketFill } from "../account/fill-model.js";
import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import { indexFrom, usualBarsPerYear } from "../data/day.js";
import type { Market } from "../data/market.js";
import type { RunSettings } from "../engine/run.js";
import { TradingCosts } from "../execution/trading-costs.js";
import { countUpTo } from "../math/statistics.js";
import type { CheckedRunOptions } from "./run-options.js";

/** What all the runs of a comparison or search share. */
export interface Settings extends RunSettings {
  /** By calendar index: the benchmark's total return index, NaN outside its dates. */
  readonly benchmarkLevels?: Float64Array;
  /** The first calendar index at which the risk-free rate is known. */
  readonly riskFreeFrom: number;
}

export function resolveSettings(options: CheckedRunOptions): Settings {
  const { market, symbols, cash, seed, benchmark, fractional, lotSize, riskFree } = options;
  const { barsPerYear = usualBarsPerYear(market.days) } = options;
  if (fractional && lotSize !== 1)
    throw new InputError("Shares cannot be both fractional and traded in lots.");
  const lots = fractional ? 0 : lotSize;
  const rates = riskFreeRates(market, riskFree);
  return {
    market,
    symbols,
    cash,
    seed,
    barsPerYear,
    benchmark,
    benchmarkLevels: benchmark === undefined ? undefined : benchmarkLevels(market, benchmark),
    lotSize: lots,
    fills: new MarketFill(market, "open"),
    buyingPower: new CashBuyingPower(lots),
    costs: new TradingCosts(options),
    ...rates,
  };
}

function riskFreeRates(
  market: Market,
  riskFree: number | string,
): Pick<Settings, "riskFreeRates" | "riskFreeFrom"> {
  const rates = new Float64Array(market.days.length);
  if (typeof riskFree === "number") return { riskFreeRates: rates.fill(riskFree), riskFreeFrom: 0 };
  const series = market.series.find(({ name }) => name === riskFree);
  if (!series) {
    throw new InputError(
      `The risk-free rate "${riskFree}" is neither a fraction, such as 0.04, nor a series. ` +
        `The data's series are: ${seriesNames(market)}.`,
    );
  }
  const riskFreeFrom = indexFrom(market.days, series.knownOn[0]);
  for (let index = riskFreeFrom; index < rates.length; index++) {
    rates[index] = series.values[countUpTo(series.knownOn, market.days[index]) - 1] / 100;
    if (Math.abs(rates[index]) <= 1) continue;
    throw new InputError(
      `${riskFree} is ${rates[index] * 100} on ${market.dates[index]}: not a rate in percent.`,
    );
  }
  return { riskFreeRates: rates, riskFreeFrom };
}

/** A benchmark is only measured against, never traded on, so its values count on their own dates. */
function benchmarkLevels(market: Market, name: string): Float64Array {
  const security = market.securities.find(({ symbol }) => symbol === name);
  const source =
    market.series.find((series) => series.name === name) ??
    (security && { ...security, values: security.close });
  if (!source) {
    throw new InputError(
      `The benchmark ${name} is not in the data. Its series are: ${seriesNames(market)}. ` +
        `Its symbols are: ${listNames(market.symbols)}.`,
    );
  }
  const { days, values, factors } = source;
  if (values.some((value) => value <= 0))
    throw new InputError(`The benchmark ${name} is not a price: it reaches 0.`);
  return Float64Array.from(market.days, (day) => {
    const latest = countUpTo(days, day) - 1;
    return latest < 0 || day > days[days.length - 1] ? Number.NaN : values[latest] * (factors?.[latest] ?? 1);
  });
}

function seriesNames({ series }: Market): string {
  return listNames(series.map(({ name }) => name));
}
