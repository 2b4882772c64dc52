import { describe, expect, test } from "vitest";
import { atr, ema, marketFromArrays, rsi, Signal, sampleMarket, sma, zScore } from "../../../src/index.js";
import { deviation, sampleCovariance, sum } from "../../../src/math/statistics.js";
import { fixture as readFixture } from "../../support/files.js";
import { historiesOf, listMismatches, readDaily } from "./support.js";

const { close, returns, volume } = Signal;
const median = (window) => window.sort()[(window.length - 1) / 2];

describe("against TA-Lib and pandas", () => {
  const fixture = readFixture("signals");
  const columns = Object.entries(fixture.close).map(([symbol, close], i) => [
    symbol,
    { close, sector: i < 3 ? "x" : "y", ...(i === 0 && { high: fixture.high, low: fixture.low }) },
  ]);
  const market = marketFromArrays(Object.fromEntries(columns));

  test.each(
    Object.entries({
      lag: close.lag(3),
      change: close.change(5),
      diff: close.diff(4),
      sum: close.sum(7),
      sma: close.sma(10),
      ema: close.ema(10),
      deviation: close.deviation(10),
      min: close.min(7),
      max: close.max(7),
      rank: close.rank(9),
      zScore: close.zScore(10),
      correlation: close.correlation(close.of("B"), 12),
      beta: returns.beta(returns.of("B"), 12),
      rsi: close.rsi(14),
      atr: Signal.atr(14),
      macd: close.macd(5, 12, 4).histogram,
      upper: close.bollinger().upper,
      lower: close.bollinger().lower,
      crossesAbove: close.crossesAbove(close.sma(5)),
      median: close.rolling(5, median),
    }),
  )("%s over time, and its warm-up", (name, signal) => {
    const expected = fixture.overTime[name];
    expect(listMismatches(readDaily(market, signal), expected)).toEqual([]);
    expect(signal.warmUpBars).toBe(expected.findIndex((value) => value !== null) + 1);
  });

  test.each(
    Object.entries({
      rank: close.rolling(1, ([value]) => Math.floor(value / 10)).rank(),
      zScore: close.zScore(),
      winsorise: close.winsorise(0.25),
      top: close.top(2),
      sector: close.neutralise("sector"),
      signal: close.neutralise(close.change(5)),
      both: close.neutralise("sector", close.change(5), close.change(5).times(2)),
    }),
  )("%s across the universe", (name, signal) => {
    const history = historiesOf(market).at(-1);
    const values = market.symbols.map((symbol) => history.read(signal, symbol));
    expect(listMismatches(values, fixture.across[name])).toEqual([]);
  });
});

describe("across splits, dividends, halts and listings, a signal equals the same sums on history's windows", () => {
  const base = sampleMarket({ symbols: 2, years: 0.5 }).securities[0];
  const days = base.close.length;
  const at = (values, rest = 0) => Array.from({ length: days }, (_, day) => values[day] ?? rest);
  const isAway = (day) => day < 5 || (day >= 40 && day < 47) || day >= days - 5;
  const traded = (prices) =>
    prices.map((price, day) => (isAway(day) ? Number.NaN : price / (day < 8 ? 1 : day < 43 ? 4 : 0.8)));
  const market = marketFromArrays({
    A: {
      close: traded(base.close),
      high: traded(base.high),
      low: traded(base.low),
      volume: base.volume,
      split: at({ 8: 4, 43: 0.2 }),
      dividend: at({ 30: 0.4, 70: 1 }),
    },
    B: base.close,
  });
  const full = (window, bars, value) => (window.length < bars ? Number.NaN : value(window));
  const logs = (history, bars) => history.closes("A", bars).map(Math.log);

  test.each([
    ["sma", close.sma(10), (history) => sma(history.closes("A", 10), 10)],
    ["ema", close.ema(10), (history) => ema(history.closes("A", days), 10)],
    ["rsi", close.rsi(5), (history) => rsi(history.closes("A", days), 5)],
    ["atr", Signal.atr(5), (history) => atr(history.ohlcv("A", days), 5)],
    ["zScore", close.zScore(10), (history) => zScore(history.closes("A", 10), 10)],
    ["change", close.change(9).lag(0), (history) => history.trailingReturn("A", 9)],
    ["max", close.max(9), (history) => full(history.closes("A", 9), 9, (all) => Math.max(...all))],
    ["volume", volume.sum(9), (history) => full(history.volumes("A", 9), 9, sum)],
    ["volatility", returns.deviation(9), (history) => full(history.returns("A", 9), 9, deviation)],
    ["log's ema", close.log().ema(9), (history) => ema(logs(history, days), 9)],
    ["log's min", close.log().min(9), (history) => full(logs(history, 9), 9, (all) => Math.min(...all))],
    ["log returns", close.log().diff().sum(9), (history) => Math.log1p(history.trailingReturn("A", 9))],
    [
      "lagged variance",
      close.deviation(5).power(2).lag(4),
      (history) => full(history.closes("A", 9), 9, (all) => deviation(all.slice(0, 5)) ** 2),
    ],
    [
      "lagged median",
      close.rolling(5, median).lag(4),
      (history) => full(history.closes("A", 9), 9, (all) => median(all.slice(0, 5))),
    ],
    [
      "traded value",
      close.times(volume).sum(9),
      (history) => (history.barCount("A") < 9 ? Number.NaN : history.tradedValue("A", 9)),
    ],
    [
      "beta",
      close.beta(volume, 9),
      (history) =>
        full(
          history.volumes("A", 9),
          9,
          (x) => sampleCovariance(history.closes("A", 9), x) / deviation(x) ** 2,
        ),
    ],
  ])("%s", (_, signal, expected) => {
    expect(listMismatches(readDaily(market, signal), historiesOf(market).map(expected))).toEqual([]);
  });

  test("another symbol's prices are adjusted for its own actions", () => {
    const changes = readDaily(market, close.of("A").change(3), "B");
    expect(changes[9]).toBeCloseTo(base.close[9] / base.close[6] - 1, 12);
  });

  test("a comparison with a number is of the price that was traded on its day", () => {
    const split = marketFromArrays({ A: { close: [8, 8, 4, 4], split: [1, 1, 2, 1] } });
    expect(readDaily(split, close.above(5).sum(3)).slice(2)).toEqual([2, 1]);
  });
});

const on = (closes, signal) => readDaily(marketFromArrays({ A: closes }), signal);

test("a price that goes flat has no deviation, and is not above its own mean", () => {
  const closes = [1e9, 0.3, 0.7, 0.1, 0.1, 0.1, 0.1];
  const last = (signal) => on(closes, signal).slice(-2);
  expect([last(close.deviation(3)), last(close.zScore(3)), last(close.sma(3))]).toEqual([
    [0, 0],
    [0, 0],
    [0.1, 0.1],
  ]);
});

test("a flat price is its own exponential average", () => {
  expect(on(Array(9).fill(0.1), close.ema(7)).slice(6)).toEqual([0.1, 0.1, 0.1]);
});

test("a huge value leaves no trace once it is out of the window", () => {
  const closes = [1, 1e15, 0.3, 0.7, 0.2, 0.4, 0.6];
  expect(on(closes, close.sum(4))[5]).toBeCloseTo(1.6, 12);
  expect(on(closes, close.deviation(4))[5]).toBeCloseTo(deviation([0.3, 0.7, 0.2, 0.4]), 12);
});

test("unknown values spread, unless the answer does not depend on them", () => {
  const [unknown, yes, no] = [Number.NaN, 1, 0].map(Signal.constant);
  const value = (signal) => on([1], signal)[0];
  const known = [
    unknown.and(no),
    unknown.or(yes),
    unknown.orElse(3),
    yes.where(no, 2),
    no.not(),
    yes.atLeast(1),
  ];
  expect(known.map(value)).toEqual([0, 1, 3, 2, 1, 1]);
  const lost = [
    unknown.and(yes),
    unknown.or(no),
    unknown.not(),
    unknown.above(0),
    yes.over(0),
    no.log(),
    yes.where(no),
  ];
  expect(lost.map(value)).toEqual(lost.map(() => Number.NaN));
  const gap = close.where(close.above(1));
  expect(on([2, 4, 1, 6, 8], gap.sma(2))).toEqual([Number.NaN, 3, Number.NaN, Number.NaN, 7]);
  expect(on([2, 4, 1, 6], gap.ema(2))).toEqual([Number.NaN, 3, Number.NaN, 5]);
});

test("a loss that turns into a profit is a rise", () => {
  expect(on([1, 3], close.minus(2).change())[1]).toBe(2);
});

test("a series is seen once it is published", () => {
  const market = marketFromArrays(
    { A: [1, 1, 1] },
    { dates: ["2024-01-02", "2024-01-03", "2024-01-04"], series: { X: [5, 6, 7] } },
  );
  expect(readDaily(market, Signal.series("X"))).toEqual([Number.NaN, 5, 6]);
});

test.each([
  [() => close.lag(-1), /lag\(\) was given -1/],
  [() => close.sma(), /sma\(\) was given undefined/],
  [() => close.above(close.sma), /brackets missing/],
  [() => close.above(close.macd()), /an object with line, signal, histogram/],
  [() => close.neutralise("industry"), /other than "sector"/],
  [() => close.winsorise(5), /such as 0.01/],
  [() => close > close.sma(3), /not a number/],
  [() => on([1], volume), /needs volumes/],
  [() => on([1], Signal.marketCap), /needs market caps/],
  [() => on([1], close.neutralise("sector")), /needs sectors/],
  [() => on([1], close.of("B")), /B/],
  [() => close.rolling(2, () => {}), /must give a number/],
])("a slip is named: %s", (slip, message) => {
  expect(slip).toThrow(message);
});
