// The steps that look only at the same symbol on the same day. Each takes the number of symbols, and then columns.
// Most take two symbols at a time, so a column needs room for an even number.
import { Cells } from "../../../math/kernels/cells";
import { finite } from "./smooth";

function isKnown(values: v128): v128 {
  return f64x2.eq(values, values);
}

function isFalse(values: v128): v128 {
  return f64x2.eq(values, f64x2.splat(0));
}

function isTrue(values: v128): v128 {
  return f64x2.gt(f64x2.abs(values), f64x2.splat(0));
}

/** The values where the mask is set, and NaN elsewhere. */
function keep(values: v128, mask: v128): v128 {
  return v128.bitselect(values, f64x2.splat(NaN), mask);
}

function keepFinite(values: v128): v128 {
  return keep(values, isFalse(f64x2.sub(values, values)));
}

/** 1 or 0 for a mask, and NaN where it is not `known`. */
function truth(mask: v128, known: v128): v128 {
  return keep(v128.and(mask, f64x2.splat(1)), known);
}

function areKnown(a: v128, b: v128): v128 {
  return v128.and(isKnown(a), isKnown(b));
}

export function plus(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, keepFinite(f64x2.add(a.pair(i), b.pair(i))));
}

export function minus(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, keepFinite(f64x2.sub(a.pair(i), b.pair(i))));
}

export function times(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, keepFinite(f64x2.mul(a.pair(i), b.pair(i))));
}

export function over(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, keepFinite(f64x2.div(a.pair(i), b.pair(i))));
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

export function sign(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i++) out[i] = Math.sign(a[i]);
}

export function abs(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, f64x2.abs(a.pair(i)));
}

export function greater(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, f64x2.max(a.pair(i), b.pair(i)));
}

export function lesser(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, f64x2.min(a.pair(i), b.pair(i)));
}

export function above(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2)
    out.setPair(i, truth(f64x2.gt(a.pair(i), b.pair(i)), areKnown(a.pair(i), b.pair(i))));
}

export function equals(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2)
    out.setPair(i, truth(f64x2.eq(a.pair(i), b.pair(i)), areKnown(a.pair(i), b.pair(i))));
}

export function and(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) {
    const fails = v128.or(isFalse(a.pair(i)), isFalse(b.pair(i)));
    out.setPair(i, truth(v128.not(fails), v128.or(fails, areKnown(a.pair(i), b.pair(i)))));
  }
}

export function or(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) {
    const holds = v128.or(isTrue(a.pair(i)), isTrue(b.pair(i)));
    out.setPair(i, truth(holds, v128.or(holds, areKnown(a.pair(i), b.pair(i)))));
  }
}

export function not(count: i32, out: Cells, a: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, truth(isFalse(a.pair(i)), isKnown(a.pair(i))));
}

export function where(count: i32, out: Cells, a: Cells, condition: Cells, otherwise: Cells): void {
  for (let i = 0; i < count; i += 2) {
    const chosen = v128.bitselect(otherwise.pair(i), a.pair(i), isFalse(condition.pair(i)));
    out.setPair(i, keep(chosen, isKnown(condition.pair(i))));
  }
}

export function orElse(count: i32, out: Cells, a: Cells, b: Cells): void {
  for (let i = 0; i < count; i += 2) out.setPair(i, v128.bitselect(a.pair(i), b.pair(i), isKnown(a.pair(i))));
}
