import { defineExpression, type Expression } from "./expression.js";
import { addUnits, multiplyUnits, PURE, pickUnit, scaleUnit, UNKNOWN, type Unit } from "./units.js";

interface Operation {
  unit(a: Expression, b: Expression, c: Expression): Unit;
  apply(out: Float64Array, a: Float64Array, b: Float64Array, c: Float64Array): void;
}

/** An infinite result, as of a division by zero, is unknown. */
export function finite(value: number): number {
  return value - value === 0 ? value : Number.NaN;
}

// None of these branches on a truth value, which the processor could not predict.
const isAbove = (a: number, b: number): number => (Number.isNaN(a + b) ? Number.NaN : +(a > b));
const areEqual = (a: number, b: number): number => (Number.isNaN(a + b) ? Number.NaN : +(a === b));

function both(a: number, b: number): number {
  const mayBe = +(a !== 0) & +(b !== 0);
  return Number.isNaN(a + b) && mayBe ? Number.NaN : mayBe;
}

function any(a: number, b: number): number {
  const isTrue = +(Math.abs(a) > 0) | +(Math.abs(b) > 0);
  return Number.isNaN(a + b) && !isTrue ? Number.NaN : isTrue;
}

const pure = (): Unit => PURE;
const either = (a: Expression, b: Expression): Unit => pickUnit(a.unit, b.unit);

// Each has a loop of its own, which is several times as fast as one loop that calls a function for each symbol.
const OPERATIONS = {
  plus: {
    unit: (a, b) => addUnits(a.unit, b.unit, 1),
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = finite(a[i] + b[i]);
    },
  },
  minus: {
    unit: (a, b) => addUnits(a.unit, b.unit, -1),
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = finite(a[i] - b[i]);
    },
  },
  times: {
    unit(a, b): Unit {
      if (a.constant !== undefined) return scaleUnit(b.unit, a.constant);
      return b.constant === undefined ? multiplyUnits(a.unit, b.unit) : scaleUnit(a.unit, b.constant);
    },
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = finite(a[i] * b[i]);
    },
  },
  over: {
    unit: (a, b) => (b.constant ? scaleUnit(a.unit, 1 / b.constant) : multiplyUnits(a.unit, b.unit, -1)),
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = finite(a[i] / b[i]);
    },
  },
  growth: {
    unit: pure,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = finite(b[i] < 0 ? 1 - a[i] / b[i] : a[i] / b[i] - 1);
    },
  },
  power: {
    unit: (a, b) => (b.constant === undefined ? UNKNOWN : multiplyUnits(PURE, a.unit, b.constant)),
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = Number.isNaN(a[i]) ? Number.NaN : finite(a[i] ** b[i]);
    },
  },
  log: {
    unit: ({ unit }) => (unit.isLog || unit.isUnknown ? UNKNOWN : { ...unit, isLog: true }),
    apply(out, a): void {
      for (let i = 0; i < out.length; i++) out[i] = finite(Math.log(a[i]));
    },
  },
  exp: {
    unit: ({ unit }) => (unit.isLog ? { powers: unit.powers } : UNKNOWN),
    apply(out, a): void {
      for (let i = 0; i < out.length; i++) out[i] = finite(Math.exp(a[i]));
    },
  },
  abs: {
    unit: ({ unit }) => multiplyUnits(PURE, unit),
    apply(out, a): void {
      for (let i = 0; i < out.length; i++) out[i] = Math.abs(a[i]);
    },
  },
  sign: {
    unit: pure,
    apply(out, a): void {
      for (let i = 0; i < out.length; i++) out[i] = Math.sign(a[i]);
    },
  },
  greater: {
    unit: either,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = Math.max(a[i], b[i]);
    },
  },
  lesser: {
    unit: either,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = Math.min(a[i], b[i]);
    },
  },
  above: {
    unit: pure,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = isAbove(a[i], b[i]);
    },
  },
  equals: {
    unit: pure,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = areEqual(a[i], b[i]);
    },
  },
  and: {
    unit: pure,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = both(a[i], b[i]);
    },
  },
  or: {
    unit: pure,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = any(a[i], b[i]);
    },
  },
  not: {
    unit: pure,
    apply(out, a): void {
      for (let i = 0; i < out.length; i++) out[i] = areEqual(a[i], 0);
    },
  },
  where: {
    unit: (a, _, c) => either(a, c),
    apply(out, a, b, c): void {
      for (let i = 0; i < out.length; i++) out[i] = b[i] ? a[i] : b[i] === 0 ? c[i] : Number.NaN;
    },
  },
  orElse: {
    unit: either,
    apply(out, a, b): void {
      for (let i = 0; i < out.length; i++) out[i] = Number.isNaN(a[i]) ? b[i] : a[i];
    },
  },
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;

/** A step that looks only at the same symbol on the same day. */
export function combine(name: OperationName, inputs: readonly Expression[]): Expression {
  const { unit, apply }: Operation = OPERATIONS[name];
  return defineExpression({
    name,
    inputs,
    unit: unit(inputs[0], inputs[1], inputs[2]),
    start: () => ({ update: (output, columns) => apply(output, columns[0], columns[1], columns[2]) }),
  });
}
