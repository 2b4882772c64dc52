import { defineExpression, type Expression } from "./expression.js";
import { addUnits, multiplyUnits, PURE, pickUnit, scaleUnit, UNKNOWN, type Unit } from "./units.js";

const pure = (): Unit => PURE;
const either = (a: Expression, b: Expression): Unit => pickUnit(a.unit, b.unit);

/** The unit of each operation's result. kernels/arithmetic.ts has a function of the same name for each. */
const UNITS = {
  plus: (a, b) => addUnits(a.unit, b.unit, 1),
  minus: (a, b) => addUnits(a.unit, b.unit, -1),
  times(a, b): Unit {
    if (a.constant !== undefined) return scaleUnit(b.unit, a.constant);
    return b.constant === undefined ? multiplyUnits(a.unit, b.unit) : scaleUnit(a.unit, b.constant);
  },
  over: (a, b) => (b.constant ? scaleUnit(a.unit, 1 / b.constant) : multiplyUnits(a.unit, b.unit, -1)),
  growth: pure,
  power: (a, b) => (b.constant === undefined ? UNKNOWN : multiplyUnits(PURE, a.unit, b.constant)),
  log: ({ unit }) => (unit.isLog || unit.isUnknown ? UNKNOWN : { ...unit, isLog: true }),
  exp: ({ unit }) => (unit.isLog ? { powers: unit.powers } : UNKNOWN),
  abs: ({ unit }) => multiplyUnits(PURE, unit),
  sign: pure,
  greater: either,
  lesser: either,
  above: pure,
  equals: pure,
  and: pure,
  or: pure,
  not: pure,
  where: (a, _, c) => either(a, c),
  orElse: either,
} satisfies Record<string, (a: Expression, b: Expression, c: Expression) => Unit>;

export type OperationName = keyof typeof UNITS;

/** A step that looks only at the same symbol on the same day. */
export function combine(name: OperationName, inputs: readonly Expression[]): Expression {
  const [second, last] = [Math.min(1, inputs.length - 1), inputs.length - 1];
  return defineExpression({
    name,
    inputs,
    unit: UNITS[name](inputs[0], inputs[1], inputs[2]),
    start(_, memory) {
      const apply = memory.run[name];
      return {
        update: (output, columns) =>
          apply(
            output.length,
            output.byteOffset,
            columns[0].byteOffset,
            columns[second].byteOffset,
            columns[last].byteOffset,
          ),
      };
    },
  });
}
