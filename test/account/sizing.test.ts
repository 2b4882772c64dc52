import { expect, test } from "vitest";
import { EqualWeight, InsightWeighting, VolumeLimitedExecution } from "../../src/index.js";
import { alphaOf, fillsOf, ordersOn, runOn, scripted } from "../support/runs.js";

const steady = (prices) =>
  Object.fromEntries(
    Object.entries(prices).map(([symbol, price]) => [
      symbol,
      { close: [price, price, price], volume: [1e6, 1e6, 1e6] },
    ]),
  );

test.each([1, -1])("what rounding leaves goes to the most underweight symbols, on side %d", async (side) => {
  const portfolio = scripted({ A: 0.39 * side, B: 0.36 * side, C: 0.25 * side });
  const result = await runOn(steady({ A: 1000, B: 1000, C: 1000 }), { portfolio });
  expect(result.trades.map(({ quantity }) => quantity * side)).toEqual([4, 4, 2]);
});

test("under half a percent of equity is left in cash", async () => {
  const result = await runOn(steady({ A: 30, B: 30 }), { portfolio: new EqualWeight() });
  expect(fillsOf(result)).toEqual([
    ["A", 166, 30],
    ["B", 166, 30],
  ]);
});

test.each([undefined, new VolumeLimitedExecution()])(
  "a small account with many symbols stays invested",
  async (execution) => {
    const prices = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`S${i}`, 40 + i]));
    const result = await runOn(
      steady(prices),
      { portfolio: new EqualWeight(), execution, rebalance: "daily" },
      { feeBps: 10 },
    );
    expect(result.metrics.meanCash).toBeLessThan(0.015);
    expect(Math.min(...result.cash)).toBeGreaterThanOrEqual(0);
    expect(new Set(result.trades.map(({ date }) => date)).size).toBe(1);
    expect(result.metrics.effectiveAssets).toBeLessThan(120);
    expect(result.notes).toEqual([expect.stringContaining("whole shares could not meet the targets")]);
  },
);

test("a symbol that is too dear is named, and the result says what was held", async () => {
  const result = await runOn(steady({ COIN: 40_000, FUND: 100 }), { portfolio: new EqualWeight() });
  expect(result.notes).toEqual([expect.stringMatching(/more than the target of COIN.*--fractional/)]);
  expect(result.positions.map(({ date, weights }) => [date, ...weights])).toEqual([
    ["2020-01-02", ["FUND", 0.5]],
    ["2020-01-03", ["FUND", 0.5]],
  ]);
  expect(result.metrics).toMatchObject({ meanCash: 0.5, meanExposure: 0.5, effectiveAssets: 1 });
});

test("an order for less than a share is not dropped in silence", async () => {
  const { notes } = await runOn(steady({ A: 1 }), {
    onBar: ordersOn({ 0: [{ symbol: "A", quantity: 0.5 }] }),
  });
  expect(notes[0]).toContain("less than one lot");
});

test("a band leaves a holding alone until it is far from its target, or is closed", async () => {
  const portfolio = scripted({ A: 0.5, B: 0.01 }, { A: 0.5, B: 0.01 }, { A: 0.5, B: 0.01 }, { A: 0.5 });
  const prices = { A: [100, 100, 110, 150, 150], B: [1, 1, 1, 1, 1] };
  const result = await runOn(prices, { portfolio, rebalance: "daily", rebalanceBand: 0.05 });
  expect(fillsOf(result)).toEqual([
    ["A", 50, 100],
    ["B", 100, 1],
    ["A", -8, 150],
    ["B", -100, 1],
  ]);
});

test("InsightWeighting sizes by score", async () => {
  const sized = (insights) =>
    runOn(steady({ A: 1, B: 1 }), {
      alphas: [alphaOf(() => insights)],
      portfolio: new InsightWeighting({ sizeBy: "score" }),
    });
  const result = await sized([
    { symbol: "A", score: 0.375 },
    { symbol: "B", score: -0.125 },
  ]);
  expect(Object.fromEntries(result.targets[0].weights)).toEqual({ A: 0.75, B: -0.25 });
  await expect(sized([{ symbol: "A", expectedReturn: 0.1, horizonBars: 5 }])).rejects.toThrow("no score");
});
