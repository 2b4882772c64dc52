import { InputError } from "../core/errors.js";
import { type Day, formatDay, indexFrom, indexUpTo, type Period, parseDay } from "../data/day.js";
import { latestBar, type Market, type Security } from "../data/market.js";
import { newVector } from "../math/linalg/vector.js";
import { countUpTo } from "../math/statistics.js";
import { adjustPrices, adjustVolumes, sumTradedValue } from "./adjusted-windows.js";
import { marketCalendar } from "./calendar.js";
import { MarketPrior } from "./equilibrium.js";
import { checkFieldOptions, type FieldOptions, FieldReader } from "./field-reader.js";
import { findSeries } from "./find-series.js";
import { holdingReturn } from "./holding-returns.js";
import { mergeBars, type Ohlcv, type PeriodBars, periodStarts } from "./period-bars.js";
import { PriceRows } from "./price-rows.js";
import { SignalEvaluator } from "./signals/evaluator.js";
import { expectSignal, type Signal } from "./signals/signal.js";
import type { UniverseRecord } from "./signals/universe-record.js";
import { SnapshotReader } from "./snapshots.js";
import { SymbolTable } from "./symbol-table.js";
import { DailyReturns, totalReturn } from "./total-returns.js";
import { measureBarsPerYear } from "./year-length.js";

export interface Post {
  /** Milliseconds since 1970, UTC. */
  readonly time: number;
  /** Empty where the post has only a score. */
  readonly text: string;
  /** From −1 to 1, where the data has one. */
  readonly score?: number;
}

/** What the histories of one strategy's run have in common. */
interface HistoryContext {
  readonly ids: SymbolTable;
  readonly closes: PriceRows;
  readonly returns: DailyReturns;
  readonly snapshots: SnapshotReader;
  readonly prior: MarketPrior;
  readonly barsPerYear: number;
  readonly signals: SignalEvaluator;
  /** Annual, by calendar index. */
  readonly riskFreeRates?: Float64Array;
}

export function historyContext(
  market: Market,
  prior = new MarketPrior(),
  universe?: UniverseRecord,
): HistoryContext {
  const signals = new SignalEvaluator(market, universe);
  return {
    ids: SymbolTable.of(market),
    closes: PriceRows.of(market, "close"),
    returns: DailyReturns.of(market),
    snapshots: SnapshotReader.of(market),
    prior,
    barsPerYear: measureBarsPerYear(market.days),
    signals,
  };
}

/**
 * The market up to today's close. Windows are the caller's own copy, oldest first and at most `count` long.
 * They are adjusted for splits and dividends as of today, and skip the days on which the symbol was halted.
 */
export class History {
  readonly #market: Market;
  readonly #ids: SymbolTable;
  readonly #index: number;
  readonly #context: HistoryContext;

  /** @internal */
  constructor(market: Market, index: number, context = historyContext(market)) {
    this.#market = market;
    this.#ids = context.ids;
    this.#index = index;
    this.#context = context;
  }

  /** What cash earns from today's close to the next, under the run's risk-free rate. */
  get riskFreeReturn(): number {
    return (this.#context.riskFreeRates?.[this.#index] ?? 0) / this.#context.barsPerYear;
  }

  /** How many trading days the data has up to today. The difference of two is a number of bars. */
  get tradingDays(): number {
    return this.#index + 1;
  }

  /** The last `count` trading days of the market. */
  dates(count: number): string[] {
    return this.#market.dates.slice(this.tradingDays - fit(count, this.tradingDays), this.tradingDays);
  }

  /** The history as it stood `bars` trading days ago. */
  ago(bars: number): History {
    return new History(this.#market, this.#index - fit(bars, this.#index), this.#context);
  }

  /** A signal's value for the symbol today; NaN where it is unknown. A halted symbol keeps its windows' last values. */
  read(signal: Signal, symbol: string): number {
    const expression = expectSignal(signal, "The first argument of history.read()");
    return this.#context.signals.read(expression, this.#index)[this.#ids.require(symbol)];
  }

  /** @internal The same for many symbols, by id, written into `values`. */
  readInto({ expression }: Signal, ids: Int32Array, values: Float64Array): void {
    const column = this.#context.signals.read(expression, this.#index);
    for (let i = 0; i < ids.length; i++) values[i] = column[ids[i]];
  }

  /** The universe's members that are not halted and for which a signal is true today, sorted. */
  screen(signal: Signal): string[] {
    const { signals } = this.#context;
    const values = signals.read(expectSignal(signal, "The argument of history.screen()"), this.#index);
    const symbols: string[] = [];
    for (let id = 0; id < values.length; id++) {
      if (values[id] === 0 || Number.isNaN(values[id])) continue;
      if (signals.universe.isMember(id, this.#index)) symbols.push(this.#market.symbols[id]);
    }
    return symbols;
  }

  /** @internal The values that it had at the symbol's last `count` bars, each as it stood then. */
  readBars(signal: Signal, symbol: string, count: number): Float64Array {
    if (count === 1) return Float64Array.of(this.read(signal, symbol));
    const id = this.#ids.require(symbol);
    const end = this.barCount(symbol);
    const days = this.#market.securities[id].days.subarray(end - fit(count, end), end);
    const indices = days.map((day) => indexFrom(this.#market.days, day));
    const columns = this.#context.signals.recall(signal.expression, indices[0] ?? this.#index, this.#index);
    return Float64Array.from(indices, (index) => columns[index - indices[0]][id]);
  }

  /** How many bars the symbol has; 0 if it is not listed yet, or not in the data. */
  barCount(symbol: string): number {
    const id = this.#ids.find(symbol);
    return id === undefined ? 0 : latestBar(this.#market.securities[id], this.#index) + 1;
  }

  /** The dates of the bars in the symbol's windows. */
  barDates(symbol: string, count: number): string[] {
    const security = this.#security(symbol);
    const end = latestBar(security, this.#index) + 1;
    if (security.barAt) return Array.from(security.days.subarray(end - fit(count, end), end), formatDay);
    return this.#market.dates.slice(security.firstIndex + end - fit(count, end), security.firstIndex + end);
  }

  /** False for close-only data, whose opens, highs and lows repeat the close. */
  hasOpens(symbol: string): boolean {
    return this.#security(symbol).open !== undefined;
  }

  /** False where the data has no volumes, which then read 0. */
  hasVolumes(symbol: string): boolean {
    return this.#security(symbol).volume !== undefined;
  }

  opens(symbol: string, count: number): Float64Array {
    return this.#prices(symbol, "open", count);
  }

  highs(symbol: string, count: number): Float64Array {
    return this.#prices(symbol, "high", count);
  }

  lows(symbol: string, count: number): Float64Array {
    return this.#prices(symbol, "low", count);
  }

  closes(symbol: string, count: number): Float64Array {
    return this.#prices(symbol, "close", count);
  }

  /** @internal Close × volume, summed over a window. It is adjusted as `closes` and `volumes` are. */
  tradedValue(symbol: string, count: number): number {
    const security = this.#security(symbol);
    const end = latestBar(security, this.#index) + 1;
    return sumTradedValue(security, end - fit(count, end), end);
  }

  /** In today's shares. */
  volumes(symbol: string, count: number): Float64Array {
    const security = this.#security(symbol);
    const end = latestBar(security, this.#index) + 1;
    return adjustVolumes(security, end - fit(count, end), end);
  }

  ohlcv(symbol: string, count: number): Ohlcv {
    return {
      open: this.opens(symbol, count),
      high: this.highs(symbol, count),
      low: this.lows(symbol, count),
      close: this.closes(symbol, count),
      volume: this.volumes(symbol, count),
    };
  }

  /** The last `count` weekly, monthly or quarterly bars. */
  periodBars(symbol: string, period: Period, count: number): PeriodBars {
    const security = this.#security(symbol);
    const end = latestBar(security, this.#index) + 1;
    const starts = periodStarts(security.days, end - 1, period, fit(count, end));
    const first = starts[0] ?? end;
    const offsets = starts.map((start) => start - first);
    return mergeBars(this.ohlcv(symbol, end - first), security.days.subarray(first, end), offsets);
  }

  /** Simple total returns from each close to the next. */
  returns(symbol: string, count: number): Float64Array {
    const security = this.#security(symbol);
    const last = latestBar(security, this.#index);
    const window = newVector(fit(count, Math.max(last, 0)));
    for (let i = 0, bar = last - window.length; i < window.length; i++, bar++) {
      window[i] = totalReturn(security, bar, bar + 1);
    }
    return window;
  }

  /** The total return over the last `bars` bars; NaN without `bars` + 1 closes. */
  trailingReturn(symbol: string, bars: number): number {
    const id = this.#ids.require(symbol);
    const security = this.#market.securities[id];
    const last = latestBar(security, this.#index);
    const first = last - fit(bars, Infinity);
    if (first < 0) return Number.NaN;
    if (security.barAt) return totalReturn(security, first, last);
    // Stages ask this of every symbol in turn, and the rows have those closes side by side.
    const { closes } = this.#context;
    const { firstIndex } = security;
    return totalReturn(
      security,
      first,
      last,
      closes.at(id, firstIndex + first),
      closes.at(id, firstIndex + last),
    );
  }

  /**
   * A window of returns for each symbol, over the same trading days: the last `count`, or as many as the
   * youngest symbol has. A halted day's return is 0, and the whole move falls on the day that trading resumes.
   */
  alignedReturns(symbols: readonly string[], count: number): Float64Array[] {
    const views = this.alignedViews(symbols, count);
    const length = views[0]?.length ?? 0;
    const windows = new Float64Array(length * views.length);
    return views.map((view, position) => {
      windows.set(view, position * length);
      return windows.subarray(position * length, (position + 1) * length);
    });
  }

  /** @internal The same without a copy. Those of a symbol that has been delisted are padded with zeros. */
  alignedViews(symbols: readonly string[], count: number): Float64Array[] {
    const { firstIndices } = marketCalendar(this.#market);
    const ids = symbols.map((symbol) => this.#ids.require(symbol));
    const listed = ids.reduce((latest, id) => Math.max(latest, firstIndices[id]), 0);
    const length = fit(count, Math.max(this.#index - listed, 0));
    return ids.map((id) => {
      const end = this.#index + 1 - firstIndices[id];
      const view = this.#context.returns.column(id).subarray(end - length, end);
      if (view.length === length) return view;
      const padded = new Float64Array(length);
      padded.set(view);
      return padded;
    });
  }

  /** @internal One symbol's window of `alignedReturns`. It is not a copy, so it must not be changed or handed on. */
  returnsView(symbol: string, count: number): Float64Array {
    const id = this.#ids.require(symbol);
    const end = Math.max(this.#index + 1 - this.#market.securities[id].firstIndex, 1);
    return this.#context.returns.column(id).subarray(end - fit(count, end - 1), end);
  }

  /**
   * What a position earned that was ordered at the close `barsAgo` trading days ago and held for `bars`:
   * the total return from fill to fill. It is `undefined` until the second fill's day, and if the first fill
   * did not come in time. Where the symbol has no bar on the second day, its last close stands in, or what
   * its delisting paid.
   */
  holdingReturn(symbol: string, barsAgo: number, bars: number): number | undefined {
    const security = this.#security(symbol);
    const ordered = this.#index - fit(barsAgo, Infinity);
    if (ordered + fit(bars, Infinity) >= this.#index) return undefined;
    const earned = holdingReturn(security, this.#market.days, ordered, bars);
    return Number.isNaN(earned) ? undefined : earned;
  }

  /**
   * The return for one bar that a market of these symbols implies for each of them, the risk-free return included.
   * It uses the covariance, market weights and risk aversion of the strategy's `BlackLitterman`, or else its defaults.
   */
  impliedReturns(symbols: readonly string[], riskAversion?: number): Float64Array {
    const { prior, barsPerYear } = this.#context;
    const scale = riskAversion === undefined ? 1 : riskAversion / prior.settings.riskAversion;
    const premiums = prior.equilibrium(this, symbols, barsPerYear).prior;
    return premiums.map((premium) => this.riskFreeReturn + (scale * premium) / barsPerYear);
  }

  /** The latest known cap, moved with the price since. */
  marketCap(symbol: string): number | undefined {
    return this.#context.snapshots.marketCap(this.#ids.require(symbol), this.#index);
  }

  /** Whether `marketCap` rests on a share count that was published later. */
  isCapEstimated(symbol: string): boolean {
    return this.#context.snapshots.isCapEstimated(this.#ids.require(symbol), this.#index);
  }

  sector(symbol: string): string | undefined {
    return this.#context.snapshots.sector(this.#ids.require(symbol), this.#index);
  }

  /** The value of the latest period that has been published, as last restated; NaN if there is none or it is stale. */
  field(name: string, symbol: string, options?: FieldOptions): number;
  /** The values of the last `count` periods, oldest first. */
  field(name: string, symbol: string, count: number): Float64Array;
  field(name: string, symbol: string, wanted?: FieldOptions | number): number | Float64Array {
    const reader = FieldReader.of(this.#market, name);
    const id = this.#ids.require(symbol);
    if (typeof wanted === "number") return reader.periods(id, this.#today, fit(wanted, Infinity));
    return reader.value(id, this.#today, checkFieldOptions("history.field", wanted));
  }

  /** The posts that became known at the last `bars` closes, oldest first. */
  posts(symbol: string, bars: number): Post[] {
    const { posts } = this.#security(symbol);
    if (!posts) return [];
    const { days } = this.#market;
    const before = this.#index - fit(bars, Infinity);
    const start = before < 0 ? 0 : countUpTo(posts.knownOn, days[before]);
    const end = countUpTo(posts.knownOn, days[this.#index]);
    const window: Post[] = [];
    for (let i = start; i < end; i++) {
      const score = Number.isNaN(posts.scores[i]) ? undefined : posts.scores[i];
      window.push({ time: posts.times[i], text: posts.texts?.[i] ?? "", score });
    }
    return window;
  }

  /** The last `count` values of a series that have been published. */
  series(name: string, count: number): Float64Array {
    const { values, factors, knownOn } = findSeries(this.#market, name);
    const end = countUpTo(knownOn, this.#today);
    const start = end - fit(count, end);
    return values
      .slice(start, end)
      .map((value, i) => (factors ? value * (factors[start + i] / factors[end - 1]) : value));
  }

  /** A series as it was known on each of the last `count` trading days; NaN before its first value. */
  alignedSeries(name: string, count: number): Float64Array {
    const { values, factors, knownOn } = findSeries(this.#market, name);
    const { days } = this.#market;
    const latest = indexUpTo(knownOn, days[this.#index]);
    const window = days.subarray(this.tradingDays - fit(count, this.tradingDays), this.tradingDays);
    return Float64Array.from(window, (day) => {
      const known = indexUpTo(knownOn, day);
      if (known < 0) return Number.NaN;
      return factors ? values[known] * (factors[known] / factors[latest]) : values[known];
    });
  }

  /** How many trading days have passed since `date`. */
  barsSince(date: string): number {
    return Math.max(this.tradingDays - countUpTo(this.#market.days, parseDay(date)), 0);
  }

  get #today(): Day {
    return this.#market.days[this.#index];
  }

  #security(symbol: string): Security {
    return this.#market.securities[this.#ids.require(symbol)];
  }

  #prices(symbol: string, column: "open" | "high" | "low" | "close", count: number): Float64Array {
    const security = this.#security(symbol);
    const end = latestBar(security, this.#index) + 1;
    return adjustPrices(security[column] ?? security.close, security, end - fit(count, end), end);
  }
}

/** A negative count would reach into the future, so it is refused here, once, for every window. */
function fit(count: number, available: number): number {
  if (count >= 0 && Math.floor(count) === count) return Math.min(count, available);
  throw new InputError(`History was asked for ${count} bars. Give a whole number of at least 0.`);
}
