import { InputError } from "../../core/errors.js";
import { append, listNames } from "../../core/lists.js";
import { indexFrom, indexUpTo } from "../day.js";
import type { Finding } from "../findings.js";
import type { Bars, Series, Snapshot } from "../market.js";
import { describeMissingRate, findRate, type Pair, type Rate } from "./rates.js";
import { mainUnit } from "./units.js";

interface Amounts {
  readonly bars: readonly Bars[];
  readonly snapshots?: readonly Snapshot[];
  readonly series: readonly Series[];
}

interface Currencies {
  /** Of the symbols and series for which the data states one. */
  readonly stated: ReadonlyMap<string, string>;
  /** Of the other symbols, as `credence.json` has it. */
  readonly usual?: string;
  /** The one that was asked for. */
  readonly wanted?: string;
  readonly pairs: readonly Pair[];
  /** Whether the data has fields, of which nothing says which are amounts of money. */
  readonly hasFields: boolean;
}

/** Puts prices, dividends and caps into one currency, each at its own day's rate. */
export function convertCurrencies(given: Amounts, currencies: Currencies): Amounts & { findings: Finding[] } {
  const { stated, usual, pairs } = currencies;
  const target = asCode(currencies.wanted ?? usual) ?? onlyCurrency(given.bars, stated);
  if (target === undefined) return { ...given, findings: [] };
  const currencyOf = (symbol: string): string => stated.get(symbol) ?? usual ?? target;
  const converter = new Converter(pairs, target);
  const bars = given.bars.map((entry) =>
    convertBars(entry, converter.rateFor(entry.symbol, currencyOf(entry.symbol))),
  );
  const barDays = new Map(bars.map(({ symbol, days }) => [symbol, days]));
  const snapshots = given.snapshots?.map(({ currency: _currency, capCurrency, ...snapshot }) => {
    const { symbol, day, marketCap } = snapshot;
    const days = barDays.get(symbol);
    if (days === undefined || marketCap === undefined) return snapshot;
    // Where prices are in pence, caps are still in pounds. A cap moves with the price from the bar of its date.
    const rate = converter.rateFor(
      symbol,
      capCurrency ?? mainUnit(currencyOf(symbol))[0],
      mainUnit(target)[0],
    );
    return rate
      ? { ...snapshot, marketCap: marketCap * rate(days[Math.max(indexUpTo(days, day), 0)]) }
      : snapshot;
  });
  const series = given.series.map((entry) => {
    const currency = stated.get(entry.name) ?? (entry.factors && usual);
    return currency ? convertSeries(entry, converter.rateFor(entry.name, currency, target, true)) : entry;
  });

  const notes: string[] = [];
  const unstated = bars.map(({ symbol }) => symbol).filter((symbol) => !stated.has(symbol));
  if (usual === undefined && unstated.length > 0 && (currencies.wanted || converter.sources.size > 0))
    notes.push(`Symbols with no currency are taken to be in ${target}: ${listNames(unstated)}.`);
  if (converter.sources.size > 0) {
    const others = given.series
      .filter(
        ({ name }, at) =>
          series[at] === given.series[at] && !stated.has(name) && !pairs.some((pair) => pair.name === name),
      )
      .map(({ name }) => name);
    const left = others.length > 0 ? ` Series with no currency stay as they are: ${listNames(others)}.` : "";
    notes.push(
      `Amounts in ${[...converter.sources].sort().join(", ")} are converted to ${target} at each day's rate.${left}`,
    );
    if (currencies.hasFields)
      notes.push(`Fields are not converted. Give those that you set against prices or caps in ${target}.`);
  }
  const findings = notes.map((message): Finding => ({ level: "warning", kind: message, message }));
  return { bars, snapshots, series, findings };
}

/** `usd` is USD, but `GBp` stays pence. */
function asCode(unit: string | undefined): string | undefined {
  const [code, subunits] = mainUnit(unit);
  return subunits === 1 ? code : unit;
}

/** Undefined where the data states none. */
function onlyCurrency(bars: readonly Bars[], stated: Currencies["stated"]): string | undefined {
  const symbols = new Map<string, string[]>();
  for (const { symbol } of bars) {
    const currency = stated.get(symbol);
    if (currency) append(symbols, mainUnit(currency)[0], symbol);
  }
  if (symbols.size <= 1) return [...symbols.keys()][0];
  const listed = Array.from(symbols, ([currency, names]) => `${currency} (${listNames(names, 3)})`);
  throw new InputError(
    `The prices are in ${listed.join(", ")}. Choose one to convert them to, as in --currency ${[...symbols.keys()][0]}.`,
  );
}

class Converter {
  /** The units that it has converted from. */
  readonly sources = new Set<string>();

  constructor(
    private readonly pairs: readonly Pair[],
    private readonly target: string,
  ) {}

  /** Undefined where the units are the same. A day without a rate is an error, or with `mayLack` NaN. */
  rateFor(symbol: string, unit: string, target = this.target, mayLack = false): Rate | undefined {
    const [[from, fromSubunits], [to, toSubunits]] = [mainUnit(unit), mainUnit(target)];
    if (from === to && fromSubunits === toSubunits) return undefined;
    const found = findRate(this.pairs, from, to);
    if (found === undefined) {
      throw new InputError(
        `${symbol} is in ${unit}, and there is no daily rate from ${from} to ${to}. Add series/${from}${to}.csv, with a date ` +
          `and the price of one ${from} in ${to}, or get it with "credence data fetch --series ${from}${to}=X".`,
      );
    }
    this.sources.add(unit);
    return (day) => {
      const rate = (found.rate(day) * toSubunits) / fromSubunits;
      if (rate > 0 || mayLack) return rate;
      throw new InputError(
        `${symbol} is in ${unit}, and ${describeMissingRate(found.path, day)}. Add the rates, or remove those prices.`,
      );
    };
  }
}

function convertBars(bars: Bars, rate: Rate | undefined): Bars {
  if (rate === undefined) return bars;
  const { days, open, high, low, close, actions } = bars;
  const rates = Float64Array.from(days, rate);
  const convert = (prices: Float64Array): Float64Array => prices.map((price, bar) => price * rates[bar]);
  return {
    ...bars,
    open: open && convert(open),
    high: high && convert(high),
    low: low && convert(low),
    close: convert(close),
    actions: actions?.map((action) => ({
      ...action,
      dividend: action.dividend * rates[indexFrom(days, action.day)],
    })),
  };
}

/** A benchmark may reach back further than the rates, and then starts with them. */
function convertSeries(series: Series, rate: Rate | undefined): Series {
  if (rate === undefined) return series;
  const values = series.values.map((value, at) => value * rate(series.days[at]));
  const hasRate = (_: number, at: number): boolean => !Number.isNaN(values[at]);
  if (!values.some(hasRate))
    throw new InputError(`The series ${series.name} shares no day with its exchange rates. Add them.`);
  return {
    ...series,
    days: series.days.filter(hasRate),
    knownOn: series.knownOn.filter(hasRate),
    values: values.filter(hasRate),
    factors: series.factors?.filter(hasRate),
  };
}
