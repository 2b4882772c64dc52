import { expect, test } from "vitest";
import { backtest, InsightWeighting, Signal, SignalAlpha, sampleMarket } from "../../src/index.js";
import { checkAlphaContract } from "../../src/testing.js";
import { runOn, strategyWith } from "../support/runs.js";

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

test("its column says what its insights do, with and without a horizon", async () => {
  class ThroughObjects extends SignalAlpha {
    update(slice) {
      return super.update(slice);
    }
  }
  const market = sampleMarket({ symbols: 6, years: 1 });
  for (const horizonBars of [undefined, 4]) {
    const [fast, plain] = await Promise.all(
      [SignalAlpha, ThroughObjects].map((Alpha) => {
        const alphas = [new Alpha("a", Signal.returns.where(Signal.returns.above(0), 0), { horizonBars })];
        const portfolio = new InsightWeighting({ sizeBy: "score" });
        return backtest(strategyWith({ alphas, portfolio, rebalance: "daily" }), { market });
      }),
    );
    expect(fast.insights.length).toBeGreaterThan(500);
    expect([fast.insights, fast.targets]).toEqual([plain.insights, plain.targets]);
  }
});

test("a model that wraps InsightWeighting may hand it other insights", async () => {
  const inner = new InsightWeighting();
  const portfolio = {
    targets: (context) => inner.targets({ ...context, insights: context.insights.slice(1) }),
  };
  const { targets } = await runOn(
    { A: [1, 1], B: [1, 1] },
    { alphas: [new SignalAlpha("a", close)], portfolio },
  );
  expect([...targets[0].weights]).toEqual([["B", 1]]);
});
