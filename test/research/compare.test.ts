import { expect, test } from "vitest";
import {
  BlackLitterman,
  compare,
  EqualWeight,
  loadMarket,
  MarketCap,
  marketFromArrays,
  sampleMarket,
} from "../../src/index.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { FREE, runOn, strategyWith } from "../support/runs.js";

const market = sampleMarket({ symbols: 8, years: 3 });
const equal = strategyWith({ portfolio: new EqualWeight() });

test("baselines share the strategy's universe, schedule, dates, costs and weight bounds", async () => {
  const universe = ["SIM01", "SIM02", "SIM03", "SIM04"];
  const capped = strategyWith(() => ({
    universe,
    rebalance: "quarterly",
    portfolio: new BlackLitterman({ maxWeight: 0.3 }),
  }));
  const twin = strategyWith({ universe, rebalance: "quarterly", portfolio: new EqualWeight() });
  const { portfolios } = await compare([capped, twin], { market, feeBps: 30 });
  expect(portfolios.map(({ name }) => name)).toEqual([
    "Tested",
    "Tested 2",
    "equal-weight",
    "market-cap",
    "markowitz",
  ]);
  expect(portfolios[2].equity).toEqual(portfolios[1].equity);
  expect(Math.max(...portfolios[4].targets.flatMap(({ weights }) => [...weights.values()]))).toBeCloseTo(
    0.3,
    9,
  );
});

test("the run starts when the baselines are warm too, unless they are left out", async () => {
  expect((await compare(equal, { market })).dates[0]).toBe(market.dates[252]);
  expect((await compare(equal, { market, baselines: false })).dates[0]).toBe(market.dates[0]);
  await expect(compare(equal, { market, from: "2012-03-01" })).rejects.toThrow(
    /markowitz baseline.*--no-baselines/,
  );
});

test("without caps the market-cap row is empty and says why, and the prior is called equal weight", async () => {
  const capless = marketFromArrays(
    Object.fromEntries(market.securities.slice(0, 3).map(({ symbol, close }) => [symbol, close])),
  );
  const [strategy, equalWeight, marketCap] = (await compare(strategyWith({}), { market: capless }))
    .portfolios;
  expect(new Set(Object.values(marketCap.metrics))).toEqual(new Set([null]));
  expect(marketCap.note).toMatch(/No symbol has a market cap/);
  expect(strategy.notes[0]).toMatch(/\(100%\), no symbol had a market cap, so equal weights/);
  expect(strategy.equity).toEqual(equalWeight.equity);
});

test.each([
  ["the median cap", undefined, [6, 2, 1, 2], /At 1 of 1 rebalance .*the median one: D\.$/],
  ["one from its traded value", [3, 2, 4, 11], [6, 2, 1, 11], /in proportion to its traded value: D\.$/],
])("a symbol with no cap is given %s, and is named", async (_, volumes, caps, note) => {
  const stock = (at, marketCap) => ({ close: [1, 1], volume: volumes && [volumes[at], 0], marketCap });
  const result = await runOn(
    { A: stock(0, 6), B: stock(1, 2), C: stock(2, 1), D: stock(3) },
    { portfolio: new MarketCap() },
  );
  const total = caps.reduce((sum, cap) => sum + cap);
  expect([...result.targets[0].weights.values()]).toEqual(caps.map((cap) => expect.closeTo(cap / total, 12)));
  expect(result.notes[0]).toMatch(note);
});

test.each([
  [{ from: "2014-01-01", to: "2013-01-01" }, /2014-01-01, is after the last/],
  [{ from: "01/02/2014" }, /YYYY-MM-DD/],
  [{ from: "2030-01-01" }, /no trading day.*runs from 2012-01-02/],
  [{ riskFree: 4 }, /write 4% as 0.04/],
  [{ riskFree: "4%" }, /neither a fraction/],
  [{ benchmark: "SPY" }, /SPY is not in the data.*INDEX/],
  [{ cash: -1 }, /cash is -1/],
  [{ market: Promise.resolve(market) }, /awaited loadMarket/],
])("%o is refused", async (options, message) => {
  await expect(compare(equal, { market, ...options })).rejects.toThrow(message);
});

describeWithData("the five-stock study", () => {
  test("the engine reproduces its equal-weight row", async () => {
    const daily = strategyWith({ portfolio: new EqualWeight(), rebalance: "daily" });
    const prices = await loadMarket(dataPath("five-stocks-study"));
    const [{ metrics }] = (
      await compare(daily, { market: prices, from: "2022-12-29", baselines: false, ...FREE })
    ).portfolios;
    expect(Math.abs(metrics.sharpe - 1.437)).toBeLessThan(0.015);
    expect(metrics.maxDrawdown).toBeCloseTo(-0.291, 2);
  });
});
