// The steps that look only at the same symbol on the same day. Each takes the number of symbols, and then columns.
import { Cells } from "../../../math/kernels/cells";
import { finite } from "./smooth";

function truth(isTrue: bool, a: f64, b: f64): f64 {
  return isNaN(a + b) ? NaN : <f64>isTrue;
}

export function plus(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = finite(a[i] + b[i]);
}

export function minus(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = finite(a[i] - b[i]);
}

export function times(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = finite(a[i] * b[i]);
}

export function over(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = finite(a[i] / b[i]);
}

export function growth(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) {
    const ratio = a[i] / b[i];
    out[i] = finite(b[i] < 0 ? 1 - ratio : ratio - 1);
  }
}

export function power(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = isNaN(a[i]) ? NaN : finite(a[i] ** b[i]);
}

export function log(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i++) out[i] = finite(Math.log(a[i]));
}

export function exp(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i++) out[i] = finite(Math.exp(a[i]));
}

export function abs(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i++) out[i] = Math.abs(a[i]);
}

export function sign(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i++) out[i] = Math.sign(a[i]);
}

export function greater(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = max(a[i], b[i]);
}

export function lesser(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = min(a[i], b[i]);
}

export function above(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = truth(a[i] > b[i], a[i], b[i]);
}

export function equals(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = truth(a[i] == b[i], a[i], b[i]);
}

// These two do not branch on a truth value, which the processor could not predict.
export function and(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) {
    const mayBe = <i32>(a[i] != 0) & <i32>(b[i] != 0);
    out[i] = <i32>isNaN(a[i] + b[i]) & mayBe ? NaN : <f64>mayBe;
  }
}

export function or(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) {
    const isTrue = <i32>(Math.abs(a[i]) > 0) | <i32>(Math.abs(b[i]) > 0);
    out[i] = <i32>isNaN(a[i] + b[i]) > isTrue ? NaN : <f64>isTrue;
  }
}

export function not(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i++) out[i] = truth(a[i] == 0, a[i], 0);
}

export function where(count: i32, out: Cells, a: Cells, condition: Cells, otherwise: Cells): void {
  for (let i = 0; i < count; i++)
    out[i] = isNaN(condition[i]) ? NaN : condition[i] == 0 ? otherwise[i] : a[i];
}

export function orElse(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i++) out[i] = isNaN(a[i]) ? b[i] : a[i];
}
