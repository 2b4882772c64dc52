import { atr, ema, rsi, sampleMarket, sma, zScore } from "credence";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toFactorReader } from "../../../src/alphas/custom-factor.js";
import { factorTable } from "../../../src/alphas/forecast/factor-table.js";
import { STANDARD_FACTORS } from "../../../src/alphas/forecast/factors.js";
import { fitScaler, standardise } from "../../../src/alphas/forecast/scaler.js";
import { splitByDate } from "../../../src/alphas/forecast/splits.js";
import { History } from "../../../src/market/history.js";
import { fromRows, row, toRows } from "../../../src/math/linalg/matrix.js";
import { deviation } from "../../../src/math/statistics.js";

const history = new History(sampleMarket({ symbols: 1, years: 2 }), 499);
const bars = history.ohlcv("SIM01", 500);
const mapBars = (change) =>
  Object.fromEntries(Object.entries(bars).map(([name, values]) => [name, change(values)]));
const tabulate = (given) => factorTable({ ohlcv: () => given }, "SIM01", 500, STANDARD_FACTORS);
const readOwn = (factor, count = 500) => toFactorReader(factor, 0).read(history, "SIM01", count);
const near = (values, digits) => Array.from(values, (value) => expect.closeTo(value, digits));

test("the fourteen factors equal the public indicators on the same bars", () => {
  const { open, high, low, close, volume } = bars;
  const traded = close.map((price, bar) => price * volume[bar]);
  const expected = {
    open: open[499] / close[498] - 1,
    high: high[499] / close[498] - 1,
    low: low[499] / close[498] - 1,
    close: history.trailingReturn("SIM01", 1),
    volume: Math.log(volume[499] / sma(volume, 20)),
    "traded-value": Math.log(traded[499] / sma(traded, 60)),
    atr: atr(bars) / close[499],
    deviation: deviation(history.returns("SIM01", 20)),
    "sma-5": close[499] / sma(close, 5) - 1,
    "sma-60": close[499] / sma(close, 60) - 1,
    macd: ema(close, 12) / ema(close, 26) - 1,
    bollinger: zScore(close, 20),
    rsi: rsi(close) / 100,
    "rate-of-change": history.trailingReturn("SIM01", 10),
  };
  expect(STANDARD_FACTORS.map(({ name }) => name)).toEqual(Object.keys(expected));
  expect([...row(tabulate(bars), 399)]).toEqual(near(Object.values(expected), 10));
});

test("no factor depends on later bars, or on the units of prices and volumes", () => {
  const whole = tabulate(bars);
  expect(whole.data.every(Number.isFinite)).toBe(true);
  fc.assert(
    fc.property(fc.integer({ min: 101, max: 500 }), fc.integer({ min: -8, max: 8 }), (end, power) => {
      const { data } = tabulate(mapBars((values) => values.slice(0, end).map((x) => x * 2 ** power)));
      return data.every((value, i) => value === whole.data[i]);
    }),
    { numRuns: 30 },
  );
});

test("a user's factor gets its own copy of the window that ends at each bar", () => {
  const value = ({ close }) => close[2] / close.sort()[0];
  const values = readOwn({ name: "off-low", windowBars: 3, value });
  expect([...values.subarray(0, 2)]).toEqual([Number.NaN, Number.NaN]);
  expect(values[70]).toBe(bars.close[70] / Math.min(...bars.close.subarray(68, 71)));
  expect(bars).toEqual(history.ohlcv("SIM01", 500));
});

test("a price level, or no number, is refused as a factor", () => {
  const valuesOf = (value) => () => readOwn({ name: "mine", windowBars: 5, value });
  expect(valuesOf(({ close }) => sma(close))).toThrow(/"mine" changes when all prices are doubled/);
  expect(valuesOf(({ close }) => close)).toThrow(/"mine" must give a number/);
});

test("the scaler learns from the given rows only, and makes gaps and constants 0", () => {
  const table = fromRows([
    [1, 7],
    [3, 7],
    [Number.NaN, 7],
    [5, 7],
    [1000, 9],
  ]);
  const scaler = fitScaler(
    [table],
    [0, 1, 2, 3].map((at) => ({ series: 0, row: at })),
  );
  expect(toRows(standardise(table, scaler))).toEqual([
    [-1, 0],
    [0, 0],
    [0, 0],
    [1, 0],
    [8, 0],
  ]);
});

const day = (index) => String(index).padStart(4, "0");

test("horizon 5, fit on day 100: the last row is day 95", () => {
  const { parts } = splitByDate(
    [Array.from({ length: 101 }, (_, i) => day(i))],
    { inputRows: 12, horizon: 5 },
    [0.8],
  );
  expect([parts[0][0].row, parts[1].at(-1).row]).toEqual([11, 95]);
});

test("whatever the halts and listings, no part is empty and no label reaches a later part", () => {
  const life = fc.record({
    first: fc.nat(300),
    gaps: fc.array(fc.constantFrom(1, 1, 1, 2, 40), { minLength: 1 }),
    extra: fc.nat(50),
  });
  fc.assert(
    fc.property(
      fc.array(life, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 1, max: 6 }),
      (lives, horizon) => {
        const dates = lives.map(({ first, gaps, extra }) => {
          let index = first;
          return Array.from({ length: 4 + 16 * (horizon + 1) + extra }, (_, bar) => {
            index += gaps[bar % gaps.length];
            return day(index);
          });
        });
        const { parts } = splitByDate(dates, { inputRows: 4, horizon }, [0.55, 0.65, 0.9]);
        const datesOf = (part, ahead) => parts[part].map((at) => dates[at.series][at.row + ahead]).sort();
        return [0, 1, 2].every((part) => datesOf(part, horizon).at(-1) < datesOf(part + 1, 0)[0]);
      },
    ),
  );
});
