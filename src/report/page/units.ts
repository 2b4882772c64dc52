import { formatNumber, formatPercent } from "../format.js";
import type { Unit } from "../html/page.js";

type Values = readonly (number | null)[];

export function known(values: Values): number[] {
  return values.filter((value) => typeof value === "number");
}

/** One format for all the values, with decimals enough for the largest. A gap is empty. */
export function formatterFor(unit: Unit, values: Values): (value: number | null | undefined) => string {
  const numbers = known(values);
  const largest = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const isWhole = unit === "whole" || (unit === "number" && numbers.every(Number.isInteger));
  const leadingZeros = -Math.floor(Math.log10(largest));
  const digits =
    unit === "percent" ? (largest >= 10 ? 0 : Math.max(1, leadingZeros)) : Math.max(2, leadingZeros + 1);
  const format = unit === "percent" ? formatPercent : formatNumber;
  return (value) => (typeof value === "number" ? format(value, isWhole ? 0 : digits) : "");
}

const TICKS = {
  percent: new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 6 }),
  plain: new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 }),
};

export function formatTick(value: number | null, unit: string): string {
  return value === null ? "" : TICKS[unit === "percent" ? "percent" : "plain"].format(value + 0);
}
