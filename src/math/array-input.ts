import * as z from "zod";
import { Cholesky } from "./cholesky.js";
import { InputError } from "./errors.js";
import { fromRows, type Matrix } from "./matrix.js";
import { pooledCopy } from "./vector-pool.js";

/** A matrix as users write one. */
export type Rows = readonly ArrayLike<number>[];

export function isList(value: unknown): value is ArrayLike<number> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function faultInList(values: unknown): string | undefined {
  if (!isList(values)) return "must be an array of numbers";
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isFinite(value)) continue;
    return `must hold finite numbers, but entry ${i} is ${typeof value === "string" ? `"${value}"` : value}`;
  }
  return undefined;
}

function faultInRows(rows: unknown): string | undefined {
  if (!Array.isArray(rows) || rows.length === 0) return "must be an array of arrays, one for each asset";
  for (const [i, values] of rows.entries()) {
    const fault = faultInList(values);
    if (fault) return `row ${i} ${fault}`;
    if (values.length !== rows[0].length) {
      return `row ${i} has ${values.length} entries, but row 0 has ${rows[0].length}`;
    }
  }
  return undefined;
}

/** Figures that were rounded, or summed in another order, are off by up to this share of a variance. */
const ROUNDING = 1e-9;

function faultInCovariance({ rows: n, columns, data }: Matrix): string | undefined {
  if (n !== columns) return `must be square, but is ${n} × ${columns}`;
  let largest = Number.MIN_VALUE;
  for (let i = 0; i < n; i++) largest = Math.max(largest, data[i * n + i]);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++) {
      if (Math.abs(data[i * n + j] - data[j * n + i]) <= ROUNDING * largest) continue;
      return `must be symmetric, but entry [${i}][${j}] is ${data[i * n + j]} and [${j}][${i}] is ${data[j * n + i]}`;
    }
  }
  const [negative] = new Cholesky(n, (triangle) => {
    for (let i = 0, at = 0; i < n; i++) {
      for (let j = 0; j <= i; j++) triangle[at++] = data[i * n + j];
      triangle[at - 1] += ROUNDING * largest || 1;
    }
  }).dependentRows;
  if (negative === undefined) return undefined;
  return `must be positive semi-definite, but gives a negative variance to a portfolio of rows 0 to ${negative}`;
}

function checked<Value>(faultIn: (value: Value) => string | undefined): z.ZodType<Value, Value> {
  return z.custom<Value>().check(({ value, issues }) => {
    const message = faultIn(value);
    if (message) issues.push({ code: "custom", message, input: value });
  });
}

/** Schemas that check users' arrays in place, and give the forms that the mathematics works on. */
export const list: z.ZodType<ArrayLike<number>> = checked<ArrayLike<number>>(faultInList);
export const vector: z.ZodType<Float64Array> = list.transform(pooledCopy);
export const matrix: z.ZodType<Matrix> = checked<Rows>(faultInRows).transform(fromRows);
export const covarianceMatrix: z.ZodType<Matrix> = matrix.pipe(checked(faultInCovariance));

/** Refuses a vector that does not have one entry for each of the covariance's assets. */
export function perAsset(what: string, values: ArrayLike<number>, covariance: Matrix): void {
  if (values.length === covariance.rows) return;
  throw new InputError(`${what}: ${values.length} given, but the covariance has ${covariance.rows} assets.`);
}
