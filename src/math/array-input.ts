import * as z from "zod";
import { InputError } from "../core/errors.js";
import type { Covariance } from "./covariance/covariance.js";
import { FullCovariance } from "./covariance/full-covariance.js";
import { type Matrix, toRows, zeros } from "./linalg/matrix.js";
import type { Portfolio } from "./linalg/portfolios.js";
import { newVector } from "./linalg/vector.js";

/** A matrix as users write one: an array of rows, or a `Matrix` of the ml-matrix package. */
export type Rows = readonly ArrayLike<number>[] | { to2DArray(): number[][] };

export function isList(value: unknown): value is ArrayLike<number> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

const NO_LIST = "must be an array of numbers";

function isFiniteNumber(value: unknown): value is number {
  // This is twice as fast as Number.isFinite.
  return typeof value === "number" && value * 0 === 0;
}

function faultInEntry(value: unknown, index: number): string {
  return `must hold finite numbers, but entry ${index} is ${typeof value === "string" ? `"${value}"` : value}`;
}

function faultInCopying(values: ArrayLike<number>, into: Float64Array, start: number): string | undefined {
  for (let i = 0, { length } = values; i < length; i++) {
    const value = values[i];
    if (!isFiniteNumber(value)) return faultInEntry(value, i);
    into[start + i] = value;
  }
  return undefined;
}

/** The weights that are not zero, and the `length` of the list. */
type SparseVector = Portfolio & { readonly length: number };

function readSparseVector(values: unknown): SparseVector | string {
  if (!isList(values)) return NO_LIST;
  const { length } = values;
  const assets: number[] = [];
  const weights: number[] = [];
  for (let i = 0; i < length; i++) {
    const value = values[i];
    if (value === 0) continue;
    if (!isFiniteNumber(value)) return faultInEntry(value, i);
    assets.push(i);
    weights.push(value);
  }
  return { assets, weights, length };
}

function readVector(values: unknown): Float64Array | string {
  if (!isList(values)) return NO_LIST;
  const copy = newVector(values.length);
  return faultInCopying(values, copy, 0) ?? copy;
}

function unwrapRows(given: unknown): unknown {
  return (given as { to2DArray?(): unknown } | undefined)?.to2DArray?.() ?? given;
}

function readMatrix(given: unknown): Matrix | string {
  const rows = unwrapRows(given);
  if (!Array.isArray(rows) || rows.length === 0) return "must be an array of arrays, one for each asset";
  const result = zeros(rows.length, isList(rows[0]) ? rows[0].length : 0);
  for (const [i, values] of rows.entries()) {
    if (!isList(values)) return `row ${i} ${NO_LIST}`;
    if (values.length !== result.columns) {
      return `row ${i} has ${values.length} entries, but row 0 has ${result.columns}`;
    }
    const fault = faultInCopying(values, result.data, i * result.columns);
    if (fault) return `row ${i} ${fault}`;
  }
  return result;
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
  const slack = newVector(n).fill(ROUNDING * largest || 1);
  const [negative] = new FullCovariance({ rows: n, columns, data }, slack).factorise().dependentRows;
  if (negative === undefined) return undefined;
  return `must be positive semi-definite, but gives a negative variance to a portfolio of rows 0 to ${negative}`;
}

/** The entries that were last found sound in each array, since the test costs as much as a factorisation. */
const sound = new WeakMap<Rows, Matrix>();

/** A covariance as users get one. They may hand it back without a second test. */
export function soundRows(covariance: Matrix): number[][] {
  const rows = toRows(covariance);
  sound.set(rows, covariance);
  return rows;
}

function isUnchanged(rows: unknown, { rows: n, data }: Matrix): boolean {
  if (!Array.isArray(rows) || rows.length !== n) return false;
  for (let i = 0; i < n; i++) {
    const values: unknown = rows[i];
    if (!isList(values) || values.length !== n) return false;
    for (let j = 0; j < n; j++) if (values[j] !== data[i * n + j]) return false;
  }
  return true;
}

function readCovariance(given: unknown): Covariance | string {
  const rows = unwrapRows(given);
  const known = sound.get(given as Rows);
  if (known && isUnchanged(rows, known)) return new FullCovariance(known);
  const entries = readMatrix(rows);
  if (typeof entries === "string") return entries;
  const fault = faultInCovariance(entries);
  if (fault) return fault;
  sound.set(given as Rows, entries);
  return new FullCovariance(entries);
}

/** A schema from a function that gives the value, or a text on what is wrong. */
function readBy<Value>(read: (given: unknown) => Value | string): z.ZodType<Value> {
  return z.custom().transform((given, { issues }) => {
    const value = read(given);
    if (typeof value === "string") issues.push({ code: "custom", message: value, input: given });
    return value as Value;
  });
}

/** Schemas that check users' arrays, and give the forms that the mathematics works on. */
export const vector: z.ZodType<Float64Array> = readBy(readVector);
export const sparseVector: z.ZodType<SparseVector> = readBy(readSparseVector);
export const matrix: z.ZodType<Matrix> = readBy(readMatrix);
export const covarianceMatrix: z.ZodType<Covariance> = readBy(readCovariance);

/** Refuses a vector that does not have one entry for each of the covariance's assets. */
export function perAsset(what: string, values: { readonly length: number }, covariance: Covariance): void {
  if (values.length === covariance.size) return;
  throw new InputError(`${what}: ${values.length} given, but the covariance has ${covariance.size} assets.`);
}
