import { join } from "node:path";
import { formatDay, parseDay, weekdaysFrom } from "../../src/data/day.js";
import { loadMarket } from "../../src/data/load-market.js";
import { Random } from "../../src/math/random.js";
import { folderWith } from "../support/files.js";

export const load = (files, options = {}) => loadMarket(folderWith(files), { cache: false, ...options });

/** The one security of a price file with these lines. */
export const securityOf = async (lines, options = {}) =>
  (await load({ "A.csv": [lines].flat().join("\n") }, options)).securities[0];

export const fileWith = (name, contents) => join(folderWith({ [name]: contents }), name);

export const totalReturn = ({ close, factors }) => (close.at(-1) * factors.at(-1)) / close[0] - 1;

export const eventsOf = ({ actions }) =>
  actions.map(({ bar, split, dividend }) => [bar, split, Number(dividend.toFixed(3))]);

/** Seeded bars on weekdays from 2021-01-04, which move by about 1% a day. */
export function randomBars(count = 120, seed = 0) {
  const random = new Random("bars", seed);
  let close = 100;
  return Array.from(weekdaysFrom(parseDay("2021-01-04"), count), (day) => {
    const open = close * Math.exp(0.003 * random.normal());
    close = open * Math.exp(0.009 * random.normal());
    const [high, low] = [1, -1].map(
      (side) => Math[side > 0 ? "max" : "min"](open, close) * (1 + side * 0.006 * random.uniform()),
    );
    return {
      date: formatDay(day),
      open,
      high,
      low,
      close,
      volume: Math.round(1e6 * Math.exp(0.2 * random.normal())),
    };
  });
}

/** A file of rows. `columns` maps each heading to a field or a function of the row; by default, every field. */
export function csvOf(rows, columns = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, name]))) {
  const cell = (row, at, field) => {
    const value = typeof field === "function" ? field(row, at) : row[field];
    return typeof value === "number" ? Number(value.toFixed(4)) : value;
  };
  const lines = rows.map((row, at) => Object.values(columns).map((field) => cell(row, at, field)));
  return `${[Object.keys(columns), ...lines].join("\n")}\n`;
}

/** The bars with their prices from `first` on multiplied by `factor`, and their volumes divided by it. */
export const scaledFrom = (bars, first, factor) =>
  bars.map(({ open, high, low, close, volume, ...rest }, at) => {
    const scale = at < first ? 1 : factor;
    const prices = { open: open * scale, high: high * scale, low: low * scale, close: close * scale };
    return { ...rest, ...prices, volume: Math.round(volume / scale) };
  });
