import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { EqualWeight, Signal, SignalUniverse, sampleMarket } from "../../../src/index.js";
import { withOtherFuture } from "../../../src/research/contract/other-future.js";
import { alphaOf, runOn } from "../../support/runs.js";
import { historiesOf, readDaily } from "./support.js";

const { close, returns } = Signal;
const market = sampleMarket({ symbols: 6, years: 0.4 });
const bars = fc.integer({ min: 2, max: 9 });
const call = (subject, methods, ...rest) =>
  fc
    .tuple(subject, fc.constantFrom(...methods), ...rest)
    .map(([signal, method, ...all]) => signal[method](...all));
const { signal: anySignal } = fc.letrec((tie) => ({
  signal: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(
      close,
      Signal.high,
      Signal.volume,
      returns,
      Signal.marketCap,
      Signal.atr(3),
      Signal.series("RATE"),
    ),
    call(tie("signal"), "lag change diff sum sma ema deviation min max rank zScore rsi top".split(" "), bars),
    call(tie("signal"), "rank zScore mean winsorise log abs not".split(" ")),
    call(
      tie("signal"),
      "plus minus times over above and or crossesAbove neutralise orElse".split(" "),
      tie("signal"),
    ),
    call(tie("signal"), ["correlation", "beta"], tie("signal"), bars),
    call(tie("signal"), ["neutralise"], fc.constant("sector")),
  ),
}));
const anyDay = fc.integer({ min: 0, max: market.days.length - 2 });
const readAll = (history, signal) => market.symbols.map((symbol) => history.read(signal, symbol));

test("rewriting the future changes no value of any expression", () => {
  let changed = 0;
  const property = fc.property(anySignal, anyDay, (signal, cut) => {
    const [ours, other] = [market, withOtherFuture(market, market.days[cut])].map((data) =>
      historiesOf(data).map((history) => readAll(history, signal).join()),
    );
    expect(other.slice(0, cut + 1)).toEqual(ours.slice(0, cut + 1));
    if (other.at(-1) !== ours.at(-1)) changed++;
  });
  fc.assert(property, { seed: 18, numRuns: 120 });
  expect(changed).toBeGreaterThan(50);
});

test("a value does not depend on what else was read, or in which order", () => {
  const reads = fc.array(fc.tuple(fc.nat(2), anyDay), { minLength: 6, maxLength: 12 });
  const property = fc.property(anySignal, anySignal, reads, (a, b, order) => {
    const signals = [a, b, a.plus(b).sma(3)];
    const shared = historiesOf(market);
    for (const [which, day] of order) {
      expect(readAll(shared[day], signals[which])).toEqual(readAll(historiesOf(market)[day], signals[which]));
    }
  });
  fc.assert(property, { seed: 18, numRuns: 40 });
});

test("signals that are built alike are computed once", () => {
  let calls = 0;
  const counted = () => calls++;
  const build = () => returns.rolling(2, counted);
  const histories = historiesOf(market);
  readDaily(market, build());
  const once = calls;
  for (const history of histories)
    [build(), build().rank(), build().plus(1)].map((each) => readAll(history, each));
  expect(calls).toBe(2 * once);
});

test("a signal that is built afresh at every bar is refused", () => {
  const [history] = historiesOf(market);
  expect(() => {
    for (let i = 0; i < 3000; i++) history.read(close.above(i), market.symbols[0]);
  }).toThrow(/Build each once/);
});

const PRICES = { A: [1, 1, 9], B: [2, 2, 2], C: [3, 3, 3], D: [4, 4, 4] };

async function watch(fields, signal, options = {}, prices = PRICES) {
  const seen = [];
  const update = ({ symbols, history }) => {
    seen.push(Object.fromEntries(symbols.map((symbol) => [symbol, history.read(signal, symbol)])));
    return [];
  };
  await runOn(
    prices,
    { ...fields, alphas: [alphaOf(update)], portfolio: new EqualWeight(), rebalance: "daily" },
    options,
  );
  return seen;
}

test("a filter compares the candidates, and the other stages compare the members", async () => {
  expect((await watch({ universe: close.rank().above(-0.5) }, close.rank())).slice(1)).toEqual([
    { B: -1, C: 0, D: 1 },
    { A: 1, C: -1, D: 0 },
  ]);
  const universe = new SignalUniverse(close.top(2), { schedule: "monthly" });
  expect((await watch({ universe }, close.rank())).at(-1)).toEqual({ C: -1, D: 1 });
});

test("a window of ranks keeps each day's own universe", async () => {
  expect((await watch({ universe: close.top(3) }, close.rank().sum(2))).at(-1)).toEqual({
    A: Number.NaN,
    C: -1,
    D: 1,
  });
});

test("the benchmark and a halted symbol are not ranked", async () => {
  const prices = { ...PRICES, A: [1, Number.NaN, 1] };
  expect((await watch({}, close.rank(), { benchmark: "D" }, prices))[1]).toEqual({ B: -1, C: 1 });
});

test("a history that is kept gives the same values after its run, and after another run", async () => {
  const signal = close.sma(5).minus(close.ema(9)).rank();
  const seen = [];
  const update = ({ history }) => {
    seen.push([history, readAll(history, signal)]);
    return [];
  };
  const prices = Object.fromEntries(market.securities.map(({ symbol, close }) => [symbol, close.slice(-40)]));
  await runOn(prices, { alphas: [alphaOf(update)], portfolio: new EqualWeight(), rebalance: 7 });
  await runOn(prices, { universe: close.sma(3).top(2), portfolio: new EqualWeight() });
  expect(seen.at(-1)[1].filter(Number.isFinite)).toHaveLength(6);
  for (const [history, values] of seen.reverse()) expect(readAll(history, signal)).toEqual(values);
});

test("a signal keeps its windows when a later one needs far more memory", () => {
  const signal = close.sma(5).plus(close.max(4)).plus(close.rsi(3));
  const expected = historiesOf(market).map((history) => readAll(history, signal));
  const values = historiesOf(market).map((history, day) => {
    if (day === 50) history.read(close.sma(2_000_000), market.symbols[0]);
    return readAll(history, signal);
  });
  expect(values).toEqual(expected);
});

test("a signal that joins in mid-run keeps no copy of the windows that it shares", () => {
  const wide = close.sma(100_000).orElse(close);
  const later = historiesOf(market)[20];
  const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow");
  const values = [1, 2, 3, 4, 5, 6].map((bars) => later.read(wide.lag(bars), market.symbols[0]));
  expect(grow).not.toHaveBeenCalled();
  grow.mockRestore();
  expect(values).toEqual([1, 2, 3, 4, 5, 6].map((bars) => later.ago(bars).read(close, market.symbols[0])));
});
