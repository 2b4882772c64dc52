import { expect, test } from "vitest";
import { VolumeLimitedExecution } from "../../src/index.js";
import { runOn, scripted } from "../support/runs.js";

const quantities = async (close, portfolio, rebalance = 100) => {
  const prices = { A: { close, volume: close.map(() => 400) }, B: close.map(() => 1) };
  const { trades } = await runOn(prices, {
    portfolio,
    rebalance,
    execution: new VolumeLimitedExecution({ maxVolumeShare: 0.1 }),
  });
  return trades.map(({ quantity }) => quantity);
};

test("the rest of an order is carried over", async () => {
  expect(await quantities(Array(6).fill(100), scripted({ A: 1 }))).toEqual([40, 40, 20]);
});

test("a halt does not pile orders up", async () => {
  expect(await quantities([100, Number.NaN, Number.NaN, 100, 100, 100], scripted({ A: 1 }))).toEqual([
    40, 40, 20,
  ]);
});

test("a rebalance replaces what was carried over", async () => {
  expect(await quantities(Array(6).fill(100), scripted({ A: 1 }, {}), 2)).toEqual([40, 40, -40, -40]);
});

test("a purchase goes on until the slow sale that pays for it is through", async () => {
  const close = Array(14).fill(100);
  const prices = { A: { close, volume: close.map(() => 1e6) }, Z: { close, volume: close.map(() => 200) } };
  const execution = new VolumeLimitedExecution({ maxVolumeShare: 0.1 });
  const { trades, cash } = await runOn(prices, {
    portfolio: scripted({ Z: 1 }, { A: 1 }),
    rebalance: 7,
    execution,
  });
  expect(trades.filter(({ symbol }) => symbol === "A").map(({ quantity }) => quantity)).toEqual([
    20, 20, 20, 20, 20,
  ]);
  expect(cash.at(-1)).toBe(0);
});
