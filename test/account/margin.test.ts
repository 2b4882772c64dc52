import { expect, test } from "vitest";
import { FixedWeights, InsightWeighting } from "../../src/index.js";
import { alphaOf, fillsOf, ordersOn, runOn, scripted } from "../support/runs.js";

const flat = (days) => Array(days).fill(100);
const two = { A: flat(5), B: flat(5) };

test.each([
  [{ A: 0.9, B: 0.6 }, {}, "add up to 1.5, which needs borrowed cash. Allow it with --leverage 1.5"],
  [{ A: 5, B: -4 }, {}, "gross exposure of 9, and the account allows 2. Allow it with --leverage 9"],
  [{ A: 1, B: 1 }, { leverage: 1.5 }, "gross exposure of 2, and the account allows 1.5"],
])("targets of %o with %o stop the run", async (weights, options, message) => {
  await expect(runOn(two, { portfolio: new FixedWeights(weights) }, options)).rejects.toThrow(message);
});

test("borrowed cash pays the risk-free rate and the spread, for each calendar day", async () => {
  const options = { leverage: 1.5, riskFree: 0, marginBps: 365 };
  const { ledger, cash, metrics, interest } = await runOn(
    two,
    { portfolio: scripted({ A: 0.9, B: 0.6 }) },
    options,
  );
  expect(cash[1]).toBe(-5000);
  const charges = ledger.filter(({ type }) => type === "interest");
  expect(charges.slice(0, 2)).toMatchObject([
    { date: "2020-01-03", cash: expect.closeTo(-0.5, 9) },
    { date: "2020-01-06", cash: expect.closeTo(-3 * 0.50005, 9) },
  ]);
  expect(interest).toBeCloseTo(cash[4] + 5000, 9);
  expect(metrics).toMatchObject({ meanExposure: expect.closeTo(1.5, 3), meanCash: expect.closeTo(-0.5, 3) });
});

test("short positions pay 30 bp a year unless told otherwise", async () => {
  const { ledger } = await runOn(two, { portfolio: scripted({ A: -1 }) }, { borrowBps: undefined });
  expect(ledger.find(({ type }) => type === "borrow").cash).toBeCloseTo(-30 / 252, 12);
});

test.each([
  ["a short sale", { A: -1 }, {}, [100, 100, 150, 170, 171, 50], ["A", 65, 171]],
  [
    "a purchase on margin",
    { A: 2 },
    { leverage: 2, marginBps: 0 },
    [100, 100, 70, 60, 59, 150],
    ["A", -134, 59],
  ],
])("%s gets a margin call, and is cut at the next open", async (_, weights, options, closes, cut) => {
  const result = await runOn({ A: closes }, { portfolio: scripted(weights) }, options);
  expect(fillsOf(result).slice(1)).toEqual([cut]);
  expect(result.trades[1].date).toBe("2020-01-07");
  expect(result.notes).toEqual([expect.stringMatching(/^On 2020-01-06.*margin call/)]);
});

test.each([
  [300, {}, 100],
  [-300, {}, -200],
  [300, { leverage: 1.5 }, 150],
])("an order for %d shares with %o is cut to %d, with a note", async (quantity, options, filled) => {
  const result = await runOn(two, { onBar: ordersOn({ 0: [{ symbol: "A", quantity }] }) }, options);
  expect(fillsOf(result)).toEqual([["A", filled, 100]]);
  expect(result.notes).toEqual([expect.stringContaining("--leverage")]);
});

test("a halted holding leaves the other targets what remains of the leverage", async () => {
  const portfolio = { ...scripted({ A: 0.75, B: 0.75 }, { B: 1.5 }), keepsHalted: true };
  const prices = { A: [100, 100, Number.NaN, 100, 100], B: flat(5) };
  const { targets } = await runOn(prices, { portfolio, rebalance: 2 }, { leverage: 1.5, marginBps: 0 });
  expect(Object.fromEntries(targets[1].weights)).toEqual({ A: 0.75, B: 0.75 });
});

test("InsightWeighting keeps stated weights within the leverage, and says when it scales them", async () => {
  const stages = () => ({
    alphas: [alphaOf(() => [{ symbol: "A", versus: "B", score: 1, weight: 1 }])],
    portfolio: new InsightWeighting(),
  });
  expect(fillsOf(await runOn(two, stages(), { leverage: 2 }))).toEqual([
    ["B", -100, 100],
    ["A", 100, 100],
  ]);
  const scaled = await runOn(two, stages());
  expect(fillsOf(scaled)).toEqual([
    ["B", -50, 100],
    ["A", 50, 100],
  ]);
  expect(scaled.notes).toEqual([expect.stringContaining("scaled down")]);
});

test("the speck of cash that a cut purchase leaves opens no position", async () => {
  const onBar = ordersOn({ 0: [{ symbol: "A", quantity: 200 }], 1: [{ symbol: "B", quantity: 10 }] });
  const { trades } = await runOn(two, { onBar }, { fractional: true, feeBps: 7 });
  expect(trades).toMatchObject([{ symbol: "A", quantity: expect.closeTo(100 / 1.0007, 9) }]);
});
