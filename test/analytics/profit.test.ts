import { expect, test } from "vitest";
import { ordersOn, runOn } from "../support/runs.js";

const near = (value) => expect.closeTo(value, 9);

test("round trips run from the first share to the last, and a reversal starts the next", async () => {
  const orders = [[10], [10], [-5], [-25], [10]].map(([quantity]) => [{ symbol: "A", quantity }]);
  const A = { close: [100, 100, 110, 120, 130, 140], dividend: [0, 0, 0, 1, 0, 0] };
  const { roundTrips, metrics, pnl } = await runOn({ A }, { onBar: ordersOn(orders) }, { feePerShare: 0.1 });
  expect(roundTrips).toEqual([
    {
      symbol: "A",
      side: "long",
      entryDate: "2020-01-02",
      exitDate: "2020-01-07",
      quantity: 20,
      entryPrice: 105,
      exitPrice: 127.5,
      barsHeld: 3,
      pnl: near(466),
      return: near(466 / 2100),
    },
    {
      symbol: "A",
      side: "short",
      entryDate: "2020-01-07",
      exitDate: "2020-01-08",
      quantity: 10,
      entryPrice: 130,
      exitPrice: 140,
      barsHeld: 1,
      pnl: near(-102),
      return: near(-102 / 1300),
    },
  ]);
  expect(metrics).toMatchObject({
    roundTrips: 2,
    winRate: 0.5,
    profitFactor: near(466 / 102),
    meanWin: near(466 / 2100),
    meanLoss: near(-102 / 1300),
    meanBarsHeld: 2,
  });
  expect(pnl).toMatchObject([
    { symbol: "A", pnl: near(364), price: near(350), dividends: 20, fees: near(-6) },
  ]);
});

test("an open position has a profit, in parts, and no round trip", async () => {
  const onBar = ordersOn({ 0: [{ symbol: "A", quantity: -10 }] });
  const result = await runOn({ A: [100, 100, 90] }, { onBar }, { slippageBps: 100, borrowBps: 252 });
  const profit = { pnl: near(89.9), price: near(100), slippage: near(-10), borrowing: near(-0.1) };
  expect(result).toMatchObject({
    pnl: [profit],
    pnlBySector: [profit],
    roundTrips: [],
    metrics: { winRate: null },
  });
});
