import { InputError } from "../../core/errors.js";
import { combine } from "./arithmetic.js";
import { Crossing, ExponentialAverage, RelativeStrength } from "./averages.js";
import { defineExpression, type Expression, type Operator } from "./expression.js";
import { finite } from "./kernels/smooth.js";
import { type Comoment, RollingComoment, RollingSum } from "./moments.js";
import type { SignalMemory } from "./signal-memory.js";
import { measureUnit, multiplyUnits, PURE, scaleUnit, spreadUnit, type Unit } from "./units.js";
import { Extreme, Lag, Reduction, rankLast } from "./windows.js";

// The steps that look back over a symbol's own bars.

function lookBack(
  name: string,
  inputs: readonly Expression[],
  lookbackBars: number,
  unit: Unit,
  start: (memory: SignalMemory, symbols: number) => Operator,
): Expression {
  return defineExpression({
    name: `${name} ${lookbackBars}`,
    inputs,
    unit,
    lookbackBars,
    start: ({ symbols }, memory) => start(memory, symbols.length),
  });
}

export function lag(input: Expression, bars: number): Expression {
  if (bars === 0) return input;
  return (
    input.lagged?.(bars) ??
    lookBack("lag", [input], bars, input.unit, (memory, symbols) => new Lag(memory, symbols, bars))
  );
}

export function change(input: Expression, bars: number): Expression {
  const growth = combine("growth", [input, lag(input, bars)]);
  return input.lagged ? { ...growth, lagged: (earlier) => change(lag(input, earlier), bars) } : growth;
}

export function crossing(above: Expression, below: Expression): Expression {
  return lookBack("crossing", [above, below], 1, PURE, (memory, symbols) => new Crossing(memory, symbols));
}

export function sum(input: Expression, bars: number): Expression {
  const unit = scaleUnit(input.unit, bars);
  return lookBack(
    "sum",
    [input],
    bars - 1,
    unit,
    (memory, symbols) => new RollingSum(memory, symbols, bars, false),
  );
}

export function mean(input: Expression, bars: number): Expression {
  return lookBack(
    "mean",
    [input],
    bars - 1,
    input.unit,
    (memory, symbols) => new RollingSum(memory, symbols, bars, true),
  );
}

export function extreme(input: Expression, bars: number, sign: 1 | -1): Expression {
  return lookBack(
    `extreme ${sign}`,
    [input],
    bars - 1,
    input.unit,
    (memory, symbols) => new Extreme(memory, symbols, bars, sign),
  );
}

export function average(input: Expression, bars: number, rate: number): Expression {
  const start = (memory: SignalMemory, symbols: number): Operator =>
    new ExponentialAverage(memory, symbols, bars, rate);
  return lookBack(`average ${rate}`, [input], bars - 1, input.unit, start);
}

export function relativeStrength(input: Expression, bars: number): Expression {
  return lookBack(
    "rsi",
    [input],
    bars,
    PURE,
    (memory, symbols) => new RelativeStrength(memory, symbols, bars),
  );
}

export function comoment(statistic: Comoment, inputs: readonly Expression[], bars: number): Expression {
  const [x, y = PURE] = inputs.map(({ unit }) => spreadUnit(unit));
  const unit = statistic === "correlation" ? PURE : multiplyUnits(x, y, -1);
  return lookBack(
    statistic,
    inputs,
    bars - 1,
    unit,
    (memory, symbols) => new RollingComoment(memory, symbols, bars, statistic),
  );
}

export function rank(input: Expression, bars: number): Expression {
  return lookBack(
    "rank",
    [input],
    bars - 1,
    PURE,
    (memory, symbols) => new Reduction(memory, symbols, bars, rankLast),
  );
}

const functionNumbers = new WeakMap<object, number>();
let functionCount = 0;

export function reduce(input: Expression, bars: number, given: (window: Float64Array) => number): Expression {
  if (typeof given !== "function")
    throw new InputError("A signal's rolling() takes a number of bars, then a function.");
  if (!functionNumbers.has(given)) functionNumbers.set(given, functionCount++);
  const checked = (window: Float64Array): number => {
    const value = given(window);
    if (typeof value === "number") return finite(value);
    throw new InputError(
      `The function of a signal's rolling() gave ${value}. It must give a number, or NaN.`,
    );
  };
  const unit = measureUnit(input.unit, bars, checked);
  const name = `function ${functionNumbers.get(given)}`;
  return lookBack(
    name,
    [input],
    bars - 1,
    unit,
    (memory, symbols) => new Reduction(memory, symbols, bars, checked),
  );
}
