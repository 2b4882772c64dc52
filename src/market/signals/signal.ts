import { InputError } from "../../core/errors.js";
import { checkFieldOptions, type FieldOptions } from "../field-reader.js";
import * as across from "./across.js";
import { combine, type OperationName } from "./arithmetic.js";
import type { Expression } from "./expression.js";
import * as overTime from "./over-time.js";
import * as sources from "./sources.js";

/** A signal, or a number that holds for every symbol and day. */
type Operand = Signal | number;

/**
 * A value for each symbol and day, built only from the past. True is 1, false is 0, and unknown is NaN.
 * Windows count a symbol's own bars, and are adjusted for splits and dividends as of the day that they end on.
 */
export class Signal {
  /** @internal */
  readonly expression: Expression;

  private constructor(expression: Expression) {
    this.expression = expression;
  }

  static readonly open: Signal = new Signal(sources.barColumn("open"));
  static readonly high: Signal = new Signal(sources.barColumn("high"));
  static readonly low: Signal = new Signal(sources.barColumn("low"));
  static readonly close: Signal = new Signal(sources.barColumn("close"));
  static readonly volume: Signal = new Signal(sources.barColumn("volume"));
  /** The total return from the previous close. */
  static readonly returns: Signal = new Signal(overTime.change(sources.barColumn("close"), 1));
  static readonly marketCap: Signal = new Signal(sources.marketCap());

  /** The latest published value of a field, as `history.field` gives it. */
  static field(name: string, options?: FieldOptions): Signal {
    return new Signal(sources.field(name, checkFieldOptions("Signal.field", options)));
  }

  /** The latest published value of a series, which is the same for every symbol. */
  static series(name: string): Signal {
    return new Signal(sources.series(name));
  }

  static constant(value: number): Signal {
    return new Signal(toExpression(value, "constant"));
  }

  /** Wilder's average true range, in the units of the prices. */
  static atr(bars = 14): Signal {
    const previous = Signal.close.lag(1);
    const range = Signal.high.clip(previous, Infinity).minus(Signal.low.clip(-Infinity, previous));
    return new Signal(overTime.average(range.expression, checkCount("atr", bars), 1 / bars));
  }

  /** The bars that a symbol needs, today's included, before the signal can have a value. */
  get warmUpBars(): number {
    return this.expression.warmUpBars;
  }

  /** The value `bars` ago. */
  lag(bars = 1): Signal {
    return new Signal(overTime.lag(this.expression, checkCount("lag", bars, 0)));
  }

  /** The change over `bars`, as a fraction of the earlier value's size. For a price, that is its total return. */
  change(bars = 1): Signal {
    return new Signal(overTime.change(this.expression, checkCount("change", bars)));
  }

  /** Today's value less that of `bars` ago. */
  diff(bars = 1): Signal {
    return this.minus(this.lag(checkCount("diff", bars)));
  }

  sum(bars: number): Signal {
    return new Signal(overTime.sum(this.expression, checkCount("sum", bars)));
  }

  sma(bars: number): Signal {
    return new Signal(overTime.mean(this.expression, checkCount("sma", bars)));
  }

  /** The mean across today's universe, or with `bars` the same as `sma`. */
  mean(bars?: number): Signal {
    return bars === undefined
      ? new Signal(across.average(this.expression))
      : this.sma(checkCount("mean", bars));
  }

  /** The exponential average at the rate 2 ÷ (`bars` + 1), which starts as the mean of the first `bars` values. */
  ema(bars: number): Signal {
    return new Signal(overTime.average(this.expression, checkCount("ema", bars), 2 / (bars + 1)));
  }

  /** The sample standard deviation. */
  deviation(bars: number): Signal {
    return new Signal(overTime.comoment("deviation", [this.expression], checkCount("deviation", bars, 2)));
  }

  min(bars: number): Signal {
    return new Signal(overTime.extreme(this.expression, checkCount("min", bars), -1));
  }

  max(bars: number): Signal {
    return new Signal(overTime.extreme(this.expression, checkCount("max", bars), 1));
  }

  correlation(other: Signal, bars: number): Signal {
    return this.#relate("correlation", other, bars);
  }

  /** The slope of a regression of this signal on `other`. */
  beta(other: Signal, bars: number): Signal {
    return this.#relate("beta", other, bars);
  }

  /** Wilder's relative strength index, from 0 to 100. */
  rsi(bars = 14): Signal {
    return new Signal(overTime.relativeStrength(this.expression, checkCount("rsi", bars)));
  }

  macd(fastBars = 12, slowBars = 26, signalBars = 9): Record<"line" | "signal" | "histogram", Signal> {
    const line = this.ema(fastBars).minus(this.ema(slowBars));
    const signal = line.ema(signalBars);
    return { line, signal, histogram: line.minus(signal) };
  }

  /** The bands are `width` population deviations from the mean, as Bollinger defined them. */
  bollinger(bars = 20, width = 2): Record<"lower" | "middle" | "upper", Signal> {
    const middle = this.sma(bars);
    const reach = this.deviation(bars).times(width * Math.sqrt((bars - 1) / bars));
    return { lower: middle.minus(reach), middle, upper: middle.plus(reach) };
  }

  /** True on the bar on which it is above `other`, having not been on the bar before. */
  crossesAbove(other: Operand): Signal {
    return new Signal(overTime.crossing(this.expression, toExpression(other, "crossesAbove")));
  }

  crossesBelow(other: Operand): Signal {
    return new Signal(overTime.crossing(toExpression(other, "crossesBelow"), this.expression));
  }

  /** Your own function of the last `bars` values, oldest first. The array is used again, so do not keep it. */
  rolling(bars: number, reduce: (window: Float64Array) => number): Signal {
    return new Signal(overTime.reduce(this.expression, checkCount("rolling", bars), reduce));
  }

  /** From −1 to 1: the rank across today's universe, or with `bars` among the symbol's own latest values. */
  rank(bars?: number): Signal {
    if (bars === undefined) return new Signal(across.rank(this.expression));
    return new Signal(overTime.rank(this.expression, checkCount("rank", bars, 2)));
  }

  /** Sample deviations from the mean of today's universe, or with `bars` of the symbol's own latest values. */
  zScore(bars?: number): Signal {
    if (bars === undefined) return new Signal(across.zScore(this.expression));
    const deviation = this.deviation(checkCount("zScore", bars, 2));
    return this.minus(this.sma(bars)).over(deviation).where(deviation, 0);
  }

  /** Pulls the lowest and the highest `share` of today's universe in to those quantiles. */
  winsorise(share = 0.01): Signal {
    if (typeof share === "number" && share >= 0 && share < 0.5)
      return new Signal(across.winsorise(this.expression, share));
    throw new InputError(
      `A signal's winsorise() was given ${share}. Give the share of each tail, such as 0.01.`,
    );
  }

  /** True for the `count` highest in today's universe. Ties go to the first by name. */
  top(count: number): Signal {
    return this.negate().bottom(checkCount("top", count));
  }

  bottom(count: number): Signal {
    return new Signal(across.bottom(this.expression, checkCount("bottom", count)));
  }

  /** What is left after a regression across today's universe on sectors, other signals or both. */
  neutralise(...exposures: readonly ("sector" | Signal)[]): Signal {
    const signals = exposures.filter((exposure) => exposure !== "sector");
    const inputs = signals.map((signal) =>
      expectSignal(signal, 'What neutralise() takes, other than "sector",'),
    );
    return new Signal(across.neutralise(this.expression, inputs, signals.length < exposures.length));
  }

  /** One symbol's value, given to every symbol. */
  of(symbol: string): Signal {
    return new Signal(sources.pin(this.expression, symbol));
  }

  plus(other: Operand): Signal {
    return this.#combine("plus", other);
  }

  minus(other: Operand): Signal {
    return this.#combine("minus", other);
  }

  times(other: Operand): Signal {
    return this.#combine("times", other);
  }

  /** Division. It is unknown where `other` is 0. */
  over(other: Operand): Signal {
    return this.#combine("over", other);
  }

  power(exponent: Operand): Signal {
    return this.#combine("power", exponent);
  }

  negate(): Signal {
    return Signal.constant(0).minus(this);
  }

  abs(): Signal {
    return this.#combine("abs");
  }

  sign(): Signal {
    return this.#combine("sign");
  }

  log(): Signal {
    return this.#combine("log");
  }

  exp(): Signal {
    return this.#combine("exp");
  }

  /** No lower than `lowest` and no higher than `highest`. Either may be infinite. */
  clip(lowest: Operand, highest: Operand): Signal {
    const raised = lowest === -Infinity ? this : this.#combine("greater", lowest);
    return highest === Infinity ? raised : raised.#combine("lesser", highest);
  }

  above(other: Operand): Signal {
    return this.#combine("above", other);
  }

  below(other: Operand): Signal {
    return new Signal(combine("above", [toExpression(other, "below"), this.expression]));
  }

  atLeast(other: Operand): Signal {
    return this.below(other).not();
  }

  atMost(other: Operand): Signal {
    return this.above(other).not();
  }

  equals(other: Operand): Signal {
    return this.#combine("equals", other);
  }

  /** False if either is false, even where the other is unknown. Any number but 0 counts as true. */
  and(other: Operand): Signal {
    return this.#combine("and", other);
  }

  /** True if either is true, even where the other is unknown. */
  or(other: Operand): Signal {
    return this.#combine("or", other);
  }

  not(): Signal {
    return this.#combine("not");
  }

  /** This signal where `condition` is true, and `otherwise`, by default unknown, where it is false. */
  where(condition: Signal, otherwise: Operand = Number.NaN): Signal {
    return this.#combine("where", condition, otherwise);
  }

  /** This signal where it is known, and else `other`. */
  orElse(other: Operand): Signal {
    return this.#combine("orElse", other);
  }

  /** Strategy files run without a type check, so `a > b` on two signals would otherwise be quietly false. */
  valueOf(): never {
    throw new InputError(
      "A signal is not a number. Combine signals with methods such as plus() and above(), and read one with history.read(signal, symbol).",
    );
  }

  #combine(name: OperationName, ...others: readonly Operand[]): Signal {
    return new Signal(combine(name, [this.expression, ...others.map((other) => toExpression(other, name))]));
  }

  #relate(statistic: "correlation" | "beta", other: Signal, bars: number): Signal {
    const inputs = [this.expression, expectSignal(other, `The first argument of ${statistic}()`)];
    return new Signal(overTime.comoment(statistic, inputs, checkCount(statistic, bars, 2)));
  }
}

/** `what` starts the sentence of the error. */
export function expectSignal(signal: Signal, what: string): Expression {
  if (signal instanceof Signal) return signal.expression;
  throw new InputError(`${what} must be a Signal, but is ${describe(signal)}.`);
}

function describe(value: unknown): string {
  if (typeof value === "function") return "a function (are its brackets missing?)";
  if (typeof value === "object" && value)
    return `an object with ${Object.keys(value).join(", ") || "no fields"}`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function toExpression(operand: Operand, method: string): Expression {
  if (typeof operand !== "number")
    return expectSignal(operand, `What ${method}() takes, other than a number,`);
  if (Math.abs(operand) !== Infinity) return sources.constant(operand);
  throw new InputError(`A signal's ${method}() was given ${operand}. Give a finite number.`);
}

/** A negative length would reach into the future. */
function checkCount(method: string, count: number, least = 1): number {
  if (Number.isInteger(count) && count >= least) return count;
  throw new InputError(
    `A signal's ${method}() was given ${describe(count)}. Give a whole number of at least ${least}.`,
  );
}
