import { expect, it } from "vitest";
import { backtest, Signal, sampleMarket } from "../../../src/index.js";
import { History, historyContext } from "../../../src/market/history.js";
import { daysBetween, isWeekday, marketOn, walk } from "../../support/calendars.js";
import { strategyWith } from "../../support/runs.js";

it("a lagged price that is read from the market is the one that a window remembers", () => {
  const market = sampleMarket({ symbols: 12, years: 4 });
  expect(market.securities.some(({ actions }) => actions.length > 0)).toBe(true);
  const build = (price: Signal) => [price.lag(3).lag(60), price.change(40).lag(21)];
  const read = [Signal.close, Signal.high].flatMap(build);
  const remembered = [Signal.close.times(1), Signal.high.times(1)].flatMap(build);
  expect(read.map(({ warmUpBars }) => warmUpBars)).toEqual(remembered.map(({ warmUpBars }) => warmUpBars));
  const context = historyContext(market);
  for (let index = 0; index < market.days.length; index += 7) {
    const history = new History(market, index, context);
    const list = (signals: Signal[]) =>
      signals.flatMap((signal) => market.symbols.map((symbol) => history.read(signal, symbol)));
    const [ours, theirs] = [list(read), list(remembered)];
    expect(ours.map(Number.isNaN)).toEqual(theirs.map(Number.isNaN));
    expect(Math.max(...ours.map((value, i) => Math.abs(value - theirs[i]) || 0))).toBeLessThan(1e-10);
  }
});

it("a symbol outside the universe that also trades at weekends is read at its latest bar", async () => {
  const [from, to] = ["2020-01-01", "2020-03-31"];
  const market = marketOn({
    A: [daysBetween(from, to, isWeekday), walk(1)],
    COIN: [daysBetween(from, to), walk(2)],
  });
  const pairs = [];
  const onBar = ({ slice: { history } }) => {
    pairs.push([history.read(Signal.high, "COIN"), history.highs("COIN", 1)[0]]);
    pairs.push([history.read(Signal.close.change(3), "COIN"), history.trailingReturn("COIN", 3)]);
    return [];
  };
  await backtest(strategyWith({ universe: ["A"], onBar }), { market, from: "2020-01-08" });
  expect(pairs).toHaveLength(120);
  expect(pairs.map(([read]) => read)).toEqual(pairs.map(([, window]) => window));
});
