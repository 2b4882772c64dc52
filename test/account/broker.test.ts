import { describe, expect, test } from "vitest";
import { backtest, EqualWeight, FixedWeights, marketFromArrays, sampleMarket } from "../../src/index.js";
import { History } from "../../src/market/history.js";
import { daysBetween, marketOn } from "../support/calendars.js";
import { fillsOf, runOn, scripted, strategyWith } from "../support/runs.js";

const allIn = (symbol) => ({ portfolio: new FixedWeights({ [symbol]: 1 }) });
const HALT = Number.NaN;

describe("fills", () => {
  test("a signal on a close of 100 fills at the next open, 110", async () => {
    const result = await runOn(
      { A: { open: [90, 110], close: [100, 120] } },
      { portfolio: scripted({ A: 0.5 }) },
    );
    expect(result.trades).toEqual([{ date: "2020-01-02", symbol: "A", quantity: 50, price: 110, fee: 0 }]);
    expect([...result.equity]).toEqual([10_000, 10_500]);
  });

  test("close-only data fills at the next close", async () => {
    expect(fillsOf(await runOn({ A: [100, 80] }, allIn("A")))).toEqual([["A", 100, 80]]);
  });

  test("a gap up shrinks the purchase to the cash there is", async () => {
    const result = await runOn({ A: { open: [100, 105], close: [100, 105] } }, allIn("A"));
    expect(fillsOf(result)).toEqual([["A", 95, 105]]);
    expect(result.cash[1]).toBe(25);
  });

  test("purchases shrink pro rata, and the rest is cancelled", async () => {
    const result = await runOn(
      { A: [100, 200, 10], B: [100, 200, 10] },
      { portfolio: scripted({ A: 0.8, B: 0.2 }) },
    );
    expect(fillsOf(result)).toEqual([
      ["A", 40, 200],
      ["B", 10, 200],
    ]);
  });

  test("a switch from Z to A with no cash completes in one day", async () => {
    const result = await runOn(
      { A: [50, 50, 50], Z: [100, 100, 100] },
      { portfolio: scripted({ Z: 1 }, { A: 1 }), rebalance: "daily" },
    );
    expect(fillsOf(result)).toEqual([
      ["Z", 100, 100],
      ["Z", -100, 100],
      ["A", 200, 50],
    ]);
  });

  test("the same target twice before a fill is one order", async () => {
    const result = await runOn(
      { A: [100, HALT, HALT, 100], B: [1, 1, 1, 1] },
      { portfolio: scripted({ A: 0.3 }), rebalance: "daily" },
    );
    expect(result.trades).toMatchObject([{ date: "2020-01-06", quantity: 30 }]);
  });

  test("the fee is on the slipped price, both ways", async () => {
    const result = await runOn(
      { A: [100, 100, 100] },
      { portfolio: scripted({ A: 0.5 }, {}), rebalance: "daily" },
      { feeBps: 10, slippageBps: 100 },
    );
    expect(fillsOf(result)).toEqual([
      ["A", 50, 101],
      ["A", -50, 99],
    ]);
    expect(result.trades.map(({ fee }) => fee)).toEqual([5.05, 4.95]);
    expect(result.metrics.costsPaid).toBeCloseTo(110, 9);
    expect(result.equity[2]).toBeCloseTo(9890, 9);
  });

  test("per-share fees have a minimum", async () => {
    const result = await runOn(
      { A: [1, 1], B: [100, 100] },
      { portfolio: scripted({ A: 0.4, B: 0.4 }) },
      { feePerShare: 0.005, minimumFee: 1 },
    );
    expect(result.trades.map(({ fee }) => fee)).toEqual([20, 1]);
  });

  test("lots are kept when a purchase shrinks, and fractional shares spend all the cash", async () => {
    expect(fillsOf(await runOn({ A: [9, 10.5] }, allIn("A"), { lotSize: 100 }))).toEqual([["A", 900, 10.5]]);
    const { cash } = await runOn({ A: [9, 10.5] }, allIn("A"), { fractional: true, feeBps: 7 });
    expect(cash[1]).toBeGreaterThanOrEqual(0);
    expect(cash[1]).toBeLessThan(1e-6);
  });

  test("impact grows with the square root of the share of volume", async () => {
    const close = Array.from({ length: 30 }, (_, i) => 100 * Math.exp(0.02 * (i % 2)));
    const prices = { A: { close, open: close.map(() => 100), volume: close.map(() => 2500) } };
    const { trades } = await runOn(
      prices,
      { portfolio: scripted({ A: 0.25 }) },
      { impact: 1, from: "2020-02-04" },
    );
    expect(trades[0].quantity).toBe(25);
    expect(trades[0].price).toBeCloseTo(100 * (1 + 0.02 * Math.sqrt(25 / 2500)), 9);
    await expect(runOn({ A: close }, allIn("A"), { impact: 1 })).rejects.toThrow(/needs volumes.*A/);
  });
});

describe("corporate actions", () => {
  test("a dividend of 2 on a fall from 100 to 98 is a return of 0", async () => {
    const result = await runOn({ A: { close: [100, 100, 98], dividend: [0, 0, 2] } }, allIn("A"));
    expect([...result.equity]).toEqual([10_000, 10_000, 10_000]);
    expect(result.cash[2]).toBe(200);
  });

  test("shares bought on the ex-date get no dividend", async () => {
    expect((await runOn({ A: { close: [100, 98], dividend: [0, 2] } }, allIn("A"))).equity[1]).toBe(10_000);
  });

  test("a split from rounded factors turns 100 shares into 700", async () => {
    const prices = { A: { close: [100, 100, 100 / 7, 100 / 7], split: [0, 0, 0.25 / 0.0357143, 0] } };
    const result = await runOn(prices, { portfolio: scripted({ A: 1 }, {}), rebalance: 2 });
    expect(result.trades.map(({ quantity }) => quantity)).toEqual([100, -700]);
  });

  test("a split scales a waiting order, and its dividend is for each new share", async () => {
    const prices = { A: { close: [100, 50, 24], split: [0, 2, 2], dividend: [0, 0, 1] } };
    const result = await runOn(prices, allIn("A"));
    expect(fillsOf(result)).toEqual([["A", 200, 50]]);
    expect([result.cash[2], result.equity[2]]).toEqual([400, 10_000]);
  });

  test("positions list a split's day only if it ends the position, and count the new shares afterwards", async () => {
    const list = async (last, split) => {
      const prices = { A: { close: [100, 100, last, last], split: [0, 0, split, 0] } };
      const { positions } = await runOn(prices, allIn("A"));
      return positions.map(({ date, weights }) => [date.slice(5), weights.get("A")]);
    };
    expect(await list(50, 2)).toEqual([
      ["01-02", 1],
      ["01-06", 1],
    ]);
    expect(await list(100_000, 0.001)).toEqual([
      ["01-02", 1],
      ["01-03", 0],
      ["01-06", undefined],
    ]);
  });

  test("a reverse split pays the fraction out in cash", async () => {
    const result = await runOn({ A: { close: [100, 100, 300], split: [0, 0, 1 / 3] } }, allIn("A"));
    expect(result.cash[2]).toBeCloseTo(100, 9);
    expect(result.equity[2]).toBeCloseTo(10_000, 9);
  });

  test("a delisted holding turns into cash at its last mark, the day after its prices end", async () => {
    const result = await runOn({ A: [10, 10], B: [1, 1, 1, 1] }, allIn("A"));
    expect([...result.equity]).toEqual([10_000, 10_000, 10_000, 10_000]);
    expect([...result.cash]).toEqual([10_000, 0, 10_000, 10_000]);
  });

  test("a halted holding keeps its mark and cannot be sold, even if the run ends in the halt", async () => {
    const prices = { A: [10, 10, HALT, HALT, HALT, 5], B: [1, 1, 1, 1, 1, 1] };
    const fields = () => ({ portfolio: scripted({ A: 1 }, {}), rebalance: 2 });
    const whole = await runOn(prices, fields());
    expect([...whole.cash]).toEqual([10_000, 0, 0, 0, 0, 5000]);
    expect([...(await runOn(prices, fields(), { to: "2020-01-07" })).cash]).toEqual([10_000, 0, 0, 0, 0]);
  });
});

describe("short positions and interest", () => {
  test("a short gains as the price falls, and pays dividends and borrowing", async () => {
    const prices = { A: { close: [100, 100, 90], dividend: [0, 0, 1] } };
    const result = await runOn(prices, { portfolio: scripted({ A: -0.5 }) }, { borrowBps: 252 });
    expect(result.equity[2]).toBeCloseTo(10_000 + 500 - 50 - 0.5, 9);
  });

  test("a short is covered in full even when its proceeds are spent, and other purchases give way", async () => {
    const orders = [{ A: -30, B: 130 }, { A: 40 }, {}];
    const onBar = () => Object.entries(orders.shift()).map(([symbol, quantity]) => ({ symbol, quantity }));
    const result = await runOn({ A: [100, 100, 120], B: [100, 100, 100] }, { onBar });
    expect(fillsOf(result).slice(2)).toEqual([["A", 30, 120]]);
    expect(result.cash[2]).toBe(-3600);
  });

  test("the run ends when equity does", async () => {
    const result = await runOn({ A: [100, 100, 250, 10, 10] }, { portfolio: scripted({ A: -1 }) });
    expect([...result.equity]).toEqual([10_000, 10_000, -5000]);
    expect(result.notes).toEqual(["Equity ran out on 2020-01-03, which ended the run."]);
    expect(result.metrics.cagr).toBe(-1);
  });

  test("cash earns the risk-free rate, which leaves no excess return", async () => {
    const result = await runOn({ A: [1, 1, 1, 1] }, { portfolio: scripted({}) }, { riskFree: 0.0252 });
    expect(result.equity[3]).toBeCloseTo(10_000 * 1.0001 ** 3, 8);
    expect(result.metrics.sharpe).toBeNull();
  });

  test("a risk-free series is in percent, and known a day late", async () => {
    const market = marketFromArrays({ A: [1, 1, 1, 1] }, { series: { BILL: [2.52, 5.04, 25.2, 25.2] } });
    const result = await runOn({ A: [1] }, { portfolio: scripted({}) }, { market, riskFree: "BILL" });
    expect(result.dates[0]).toBe("2020-01-02");
    expect(result.equity[2]).toBeCloseTo(10_000 * 1.0001 * 1.0002, 8);
  });
});

test("traded prices with splits and dividends give the curve of adjusted prices", async () => {
  const market = sampleMarket({ symbols: 5, years: 8 });
  expect(
    market.securities.flatMap(({ actions }) => actions.filter(({ split }) => split > 1)).length,
  ).toBeGreaterThan(0);
  const adjusted = marketFromArrays(
    Object.fromEntries(
      market.securities.map(({ symbol, close, open, factors }) => [
        symbol,
        {
          close: close.map((price, i) => price * factors[i]),
          open: open.map((price, i) => price * factors[i]),
        },
      ]),
    ),
    { dates: market.dates },
  );
  const strategy = strategyWith({ portfolio: new EqualWeight(), rebalance: "daily" });
  const [traded, twin] = await Promise.all(
    [market, adjusted].map((data) =>
      backtest(strategy, { market: data, fractional: true, feeBps: 0, slippageBps: 0 }),
    ),
  );
  expect(traded.equity.at(-1) / twin.equity.at(-1)).toBeCloseTo(1, 2);
});

test("a delisting pays its stated return, and an order's holding return has it too", async () => {
  const days = daysBetween("2020-01-06", "2020-01-10");
  const market = marketOn({
    A: [days.slice(0, 3), () => 10, { delistedOn: days[3], delistingReturn: -0.3 }],
    B: [days, () => 1],
  });
  const { equity } = await runOn({ A: [1] }, allIn("A"), { market });
  expect([...equity]).toEqual([10_000, 10_000, 10_000, 7000, 7000]);
  const history = new History(market, 4);
  expect([history.holdingReturn("A", 4, 1), history.holdingReturn("A", 4, 2)]).toEqual([
    0,
    expect.closeTo(-0.3, 12),
  ]);
});
