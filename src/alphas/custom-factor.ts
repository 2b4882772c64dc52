import * as z from "zod";
import { InputError } from "../core/errors.js";
import { intendedName } from "../core/misspelling.js";
import { callable, count } from "../core/options.js";
import type { History } from "../market/history.js";
import type { Ohlcv } from "../market/period-bars.js";
import { Signal } from "../market/signals/signal.js";

interface Named {
  readonly name: string;
  /** What a hybrid forecasts of it: its `"mean"` over the horizon, or (the default) its `"last"` value. */
  readonly target?: "mean" | "last";
}

export interface SignalFactor extends Named {
  readonly signal: Signal;
}

/** A function of the history. Its scale does not matter. */
export interface CustomFactor extends Named {
  /** The bars that `value` needs. */
  readonly warmUpBars?: number;
  /** Also called with the history of earlier days. NaN where there is none. */
  value(history: History, symbol: string): number;
}

/** A function of the latest bars. It is handed none after the one that it describes, so it cannot look ahead. */
export interface ForecastFactor extends Named {
  /** How many bars `value` is given. */
  readonly windowBars: number;
  /** At the window's last bar: a return or a ratio, never a price. NaN where there is none. */
  value(bars: Ohlcv): number;
}

/** A factor of your own, which every model that learns from factors takes. */
export type OwnFactor = Signal | SignalFactor | CustomFactor | ForecastFactor;

/** Any factor, as the models read it. */
export interface FactorReader extends Required<Named> {
  readonly warmUpBars: number;
  /** Its values at the symbol's last `count` bars, oldest first. The symbol must have that many. */
  read(history: History, symbol: string, count: number): Float64Array;
}

const named = { name: z.string().min(1), target: z.enum(["mean", "last"]).optional() };
const forms = z.union([
  z.object({ ...named, signal: z.custom((signal) => signal instanceof Signal) }),
  z.object({ ...named, value: callable(), warmUpBars: count(0).optional(), windowBars: count().optional() }),
]);

/** It passes a factor on as it is, where `z.object` would give a copy without its class. */
export const ownFactorSchema: z.ZodType<OwnFactor> = z.custom<OwnFactor>(
  (factor) => factor instanceof Signal || forms.safeParse(factor).success,
  'must be a factor: a Signal, { name, signal } or { name, value }, optionally with a target of "mean" or "last"',
);

/** `position` in the model's list names a signal that was given no name. */
export function toFactorReader(given: OwnFactor, position: number): FactorReader {
  const factor = given instanceof Signal ? { name: `signal ${position + 1}`, signal: given } : given;
  const { name, target = "last" } = factor;
  checkFieldNames(factor);
  if ("signal" in factor) {
    const { signal } = factor;
    const { price, volume } = signal.expression.unit.powers;
    if (price !== volume) throw refuseScale(name, "the shares are split");
    return {
      name,
      target,
      warmUpBars: signal.warmUpBars,
      read: (history, symbol, count) => history.readBars(signal, symbol, count),
    };
  }
  if ("windowBars" in factor) {
    return {
      name,
      target,
      warmUpBars: factor.windowBars,
      read: (history, symbol, count) =>
        readWindows(factor, history.ohlcv(symbol, count + factor.windowBars - 1), count),
    };
  }
  return {
    name,
    target,
    warmUpBars: factor.warmUpBars ?? 0,
    read: (history, symbol, count) => readHistories(factor, history, symbol, count),
  };
}

/** A factor may be an object with fields of its own, so only one that looks like a slip is refused. */
function checkFieldNames(factor: Named): void {
  const unset = ["target", "warmUpBars", "windowBars"].filter((field) => !(field in factor));
  for (const given of Object.keys(factor)) {
    const meant = intendedName(given, unset);
    if (meant) throw new InputError(`The factor "${factor.name}" has "${given}", where "${meant}" is meant.`);
  }
}

function readHistories(factor: CustomFactor, history: History, symbol: string, count: number): Float64Array {
  if (count === 1) return Float64Array.of(factor.value(history, symbol));
  return Float64Array.from(history.barDates(symbol, count), (date) => {
    const then = history.ago(history.barsSince(date));
    return then.barCount(symbol) < (factor.warmUpBars ?? 0) ? Number.NaN : factor.value(then, symbol);
  });
}

function readWindows(factor: ForecastFactor, bars: Ohlcv, count: number): Float64Array {
  const { name, windowBars } = factor;
  const { length } = bars.close;
  const valueBefore = (end: number, priceScale = 1): number => {
    if (end < windowBars) return Number.NaN;
    const value = factor.value(sliceWindow(bars, end - windowBars, end, priceScale));
    if (typeof value === "number") return value;
    throw new InputError(`The factor "${name}" must give a number, or NaN where it has none.`);
  };
  const values = new Float64Array(count).map((_, at) => valueBefore(length - count + at + 1));
  const last = values[count - 1];
  if (Math.abs(valueBefore(length, 2) - last) > 1e-9 * Math.max(1, Math.abs(last)))
    throw refuseScale(name, "all prices are doubled");
  return values;
}

function refuseScale(name: string, cause: string): InputError {
  return new InputError(
    `The factor "${name}" changes when ${cause}. Make it a return or a ratio, for instance by dividing it by the close.`,
  );
}

function sliceWindow(bars: Ohlcv, start: number, end: number, priceScale: number): Ohlcv {
  const [open, high, low, close] = [bars.open, bars.high, bars.low, bars.close].map((prices) =>
    prices.subarray(start, end).map((price) => price * priceScale),
  );
  return { open, high, low, close, volume: bars.volume.slice(start, end) };
}
