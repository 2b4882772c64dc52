import { expect, test } from "vitest";
import { InsightWeighting, Signal, SignalAlpha } from "../../src/index.js";
import { checkAlphaContract } from "../../src/testing.js";
import { runOn } from "../support/runs.js";

const { close } = Signal;

async function scores(prices, signal) {
  const alphas = [new SignalAlpha("test", signal)];
  const { insights } = await runOn(prices, { alphas, portfolio: new InsightWeighting(), rebalance: "daily" });
  return insights.map(({ symbol, score }) => [symbol, score]);
}

test("it keeps the contract", () =>
  checkAlphaContract(
    () => new SignalAlpha("momentum", close.change(20).rank().sma(5).neutralise(close.log())),
  ));

test.each([1, 1e9, 2 ** -30])(
  "scores are in proportion at a scale of %d, with none for 0 or unknown",
  async (scale) => {
    const signal = close.minus(3).times(scale).where(close.below(9));
    expect(await scores({ A: [1], B: [3], C: [7], D: [10] }, signal)).toEqual([
      ["A", -0.5],
      ["C", 1],
    ]);
  },
);

test("a day that is weaker than usual gives weaker views", async () => {
  expect((await scores({ A: [4, 1] }, close)).map(([, score]) => score)).toEqual([1, 0.5]);
});

test("it takes its warm-up from the signal, and refuses anything else", () => {
  expect(new SignalAlpha("a", close.change(231).lag(21)).warmUpBars).toBe(253);
  expect(() => new SignalAlpha(close)).toThrow(/name first/);
  expect(() => new SignalAlpha("a", 3)).toThrow(/must be a Signal/);
});
