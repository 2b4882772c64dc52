import { backtest, compare, loadMarket, marketFromArrays, Signal, Strategy, sampleMarket } from "credence";
import { expect, test } from "vitest";
import Leveraged6040 from "../../strategies/leveraged-60-40.js";
import MovingAverageCross from "../../strategies/moving-average-cross.js";
import Pairs from "../../strategies/pairs.js";
import RsiDips from "../../strategies/rsi-dips.js";
import { fixture } from "../support/files.js";
import { dataPath, describeWithData } from "../support/needs.js";

const FREE = { feeBps: 0, slippageBps: 0 };
const reference = fixture("rule-trades");

test.each([
  ["cross", MovingAverageCross],
  ["dips", RsiDips],
])("%s makes the trades of backtesting.py", async (name, strategy) => {
  const market = marketFromArrays({ A: reference.bars });
  const { roundTrips } = await backtest(strategy, { market, ...FREE });
  expect(roundTrips.length).toBeGreaterThan(5);
  expect(
    roundTrips.map(({ entryDate, exitDate, quantity, entryPrice, exitPrice }) => [
      ...[entryDate, exitDate].map((date) => market.dates.indexOf(date)),
      quantity,
      entryPrice,
      exitPrice,
    ]),
  ).toEqual(reference[name].map((trade) => trade.map((value) => expect.closeTo(value, 8))));
});

const market = sampleMarket({ symbols: 8, years: 4 });

test("the pairs trade makes few fills beyond its entries and exits", async () => {
  const { trades, roundTrips, metrics } = await backtest(Pairs, { market });
  expect(roundTrips.length).toBeGreaterThan(10);
  expect(trades.length).toBeLessThan(3 * roundTrips.length);
  expect(metrics.meanCash).toBeCloseTo(1, 1);
});

test("the leveraged 60/40 takes its savings, and has half as much risk again as the plain one", async () => {
  const param = { shares: "SIM01", bonds: "SIM02" };
  const { portfolios } = await compare(Leveraged6040, { market, param, leverage: 1.6, contribution: 500 });
  const [leveraged, plain] = [portfolios[0], portfolios.at(-1)];
  expect(leveraged.metrics.volatility / plain.metrics.volatility).toBeCloseTo(1.5, 1);
  expect(leveraged.deposits).toEqual(plain.deposits);
  expect(leveraged.interest).toBeLessThan(0);
});

describeWithData("Lean's regression algorithms", () => {
  /** They trade adjusted prices, at 1 an order. */
  async function run(onBar, from, to) {
    const {
      securities: [spy],
      dates,
    } = await loadMarket(dataPath("lean"), { symbols: ["SPY"], cache: false });
    const first = dates.indexOf(from);
    const adjusted = ["open", "high", "low", "close"].map((name) => [
      name,
      spy[name].map((price, bar) => (price * spy.factors[bar]) / spy.factors.at(-1)).slice(first),
    ]);
    const market = marketFromArrays({ SPY: Object.fromEntries(adjusted) }, { dates: dates.slice(first) });
    class Ported extends Strategy {
      onBar = onBar;
    }
    return backtest(Ported, { market, to, cash: 100_000, minimumFee: 1, ...FREE });
  }

  test("a limit order ends with Lean's equity", async () => {
    const onBar = ({ slice: { history } }) =>
      history.tradingDays === 1 ? [{ symbol: "SPY", quantity: 20, limit: history.lows("SPY", 1)[0] }] : [];
    expect((await run(onBar, "2013-10-07", "2013-10-09")).equity.at(-1)).toBeCloseTo(99_969.95, 2);
  });

  test("stop-limit orders fill on Lean's days, at the stop and at the open where Lean has the limits", async () => {
    const isRising = Signal.close.ema(30).above(Signal.close.ema(60).times(1.001));
    let placed = 0;
    const onBar = ({ slice: { history }, account }) => {
      const [[high], [low]] = [history.highs("SPY", 1), history.lows("SPY", 1)];
      const trend = history.read(isRising, "SPY");
      const isDue = placed === 0 ? trend === 1 : placed === 1 && trend === 0 && account.quantity("SPY") > 0;
      if (!isDue) return [];
      return placed++ === 0
        ? [{ symbol: "SPY", quantity: 100, stop: 1.1 * high, limit: 1.11 * high }]
        : [{ symbol: "SPY", quantity: -100, stop: 0.99 * low, limit: 0.98 * low }];
    };
    const { trades, equity } = await run(onBar, "2013-01-02", "2016-12-30");
    expect(trades).toMatchObject([
      { date: "2013-09-18", price: expect.closeTo(147.67027, 4) },
      { date: "2014-10-15", price: expect.closeTo(163.25102, 4) },
    ]);
    expect(equity.at(-1)).toBeCloseTo(101_556.07, 1);
  });
});
