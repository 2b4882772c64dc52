import { expect, it } from "vitest";
import { Signal, sampleMarket } from "../../../src/index.js";
import { History, historyContext } from "../../../src/market/history.js";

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
