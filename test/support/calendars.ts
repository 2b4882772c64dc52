import { buildMarket } from "../../src/data/build-market.js";
import { parseDay, weekday } from "../../src/data/day.js";
import { Random } from "../../src/index.js";

/** The days from one date to another, both included, that pass a test. */
export function daysBetween(from, to, keep = () => true) {
  const first = parseDay(from);
  return Array.from({ length: parseDay(to) - first + 1 }, (_, i) => first + i).filter(keep);
}

export const isWeekday = (day) => weekday(day) < 5;

/** A seeded random walk with a price for every calendar day, so that any two calendars agree where they meet. */
export function walk(seed) {
  const random = new Random(seed);
  const first = parseDay("2010-01-01");
  const prices = [100];
  for (let i = 0; i < 5500; i++) prices.push(prices[i] * Math.exp(0.0002 + 0.01 * random.normal()));
  return (day) => prices[day - first];
}

/** Each symbol and series is `[days, value on a day, further fields]`. A series is known a day late. */
export function marketOn(symbols, series = {}, parts = {}) {
  return buildMarket({
    bars: Object.entries(symbols).map(([symbol, [days, price, more]]) => ({
      symbol,
      days: Int32Array.from(days),
      close: Float64Array.from(days, price),
      ...more,
    })),
    series: Object.entries(series).map(([name, [days, value, more]]) => ({
      name,
      days: Int32Array.from(days),
      knownOn: Int32Array.from(days, (day) => day + 1),
      values: Float64Array.from(days, value),
      ...more,
    })),
    ...parts,
  });
}
