import { InputError } from "../../core/errors.js";
import { combine, finite } from "./arithmetic.js";
import { ExponentialAverage, RelativeStrength } from "./averages.js";
import { defineExpression, type Expression, type Operator } from "./expression.js";
import { type Comoment, RollingComoment, RollingSum } from "./moments.js";
import { measureUnit, multiplyUnits, PURE, scaleUnit, spreadUnit, type Unit } from "./units.js";
import { Crossing, Extreme, Lag, Reduction, rankLast } from "./windows.js";

// The steps that look back over a symbol's own bars.

function lookBack(
  name: string,
  inputs: readonly Expression[],
  lookbackBars: number,
  unit: Unit,
  start: (symbols: number) => Operator,
): Expression {
  return defineExpression({
    name: `${name} ${lookbackBars}`,
    inputs,
    unit,
    lookbackBars,
    start: ({ symbols }) => start(symbols.length),
  });
}

export function lag(input: Expression, bars: number): Expression {
  if (bars === 0) return input;
  return (
    input.lagged?.(bars) ?? lookBack("lag", [input], bars, input.unit, (symbols) => new Lag(symbols, bars))
  );
}

export function change(input: Expression, bars: number): Expression {
  const growth = combine("growth", [input, lag(input, bars)]);
  return input.lagged ? { ...growth, lagged: (earlier) => change(lag(input, earlier), bars) } : growth;
}

export function crossing(above: Expression, below: Expression): Expression {
  return lookBack("crossing", [above, below], 1, PURE, (symbols) => new Crossing(symbols));
}

export function sum(input: Expression, bars: number): Expression {
  const unit = scaleUnit(input.unit, bars);
  return lookBack("sum", [input], bars - 1, unit, (symbols) => new RollingSum(symbols, bars, false));
}

export function mean(input: Expression, bars: number): Expression {
  return lookBack("mean", [input], bars - 1, input.unit, (symbols) => new RollingSum(symbols, bars, true));
}

export function extreme(input: Expression, bars: number, sign: 1 | -1): Expression {
  return lookBack(
    `extreme ${sign}`,
    [input],
    bars - 1,
    input.unit,
    (symbols) => new Extreme(symbols, bars, sign),
  );
}

export function average(input: Expression, bars: number, rate: number): Expression {
  const start = (symbols: number): Operator => new ExponentialAverage(symbols, bars, rate);
  return lookBack(`average ${rate}`, [input], bars - 1, input.unit, start);
}

export function relativeStrength(input: Expression, bars: number): Expression {
  return lookBack("rsi", [input], bars, PURE, (symbols) => new RelativeStrength(symbols, bars));
}

export function comoment(statistic: Comoment, inputs: readonly Expression[], bars: number): Expression {
  const [x, y = PURE] = inputs.map(({ unit }) => spreadUnit(unit));
  const unit = statistic === "correlation" ? PURE : multiplyUnits(x, y, -1);
  return lookBack(
    statistic,
    inputs,
    bars - 1,
    unit,
    (symbols) => new RollingComoment(symbols, bars, statistic),
  );
}

export function rank(input: Expression, bars: number): Expression {
  return lookBack("rank", [input], bars - 1, PURE, (symbols) => new Reduction(symbols, bars, rankLast));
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
  return lookBack(name, [input], bars - 1, unit, (symbols) => new Reduction(symbols, bars, checked));
}
