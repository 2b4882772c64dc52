import { expect, test } from "vitest";
import { BlackLitterman, backtest, Markowitz, SentimentAlpha, sampleMarket } from "../../src/index.js";
import { sum } from "../../src/math/statistics.js";
import { alphaOf, strategyWith } from "../support/runs.js";

test("the market weight, the alphas, the limits and the risk models add up to the target", async () => {
  const market = sampleMarket({ symbols: 12, years: 3 });
  const fields = {
    alphas: [
      new SentimentAlpha({ trust: 1 }),
      alphaOf(() => [{ symbol: "SIM02", score: 1 }], { calibrate: false }),
    ],
    portfolio: new BlackLitterman({ maxWeight: 0.15 }),
    risk: [{ adjust: ({ targets }) => new Map(targets.has("SIM02") ? [["SIM02", 0.01]] : []) }],
  };
  const { attributions, targets } = await backtest(strategyWith(fields), { market });
  const last = attributions.at(-1);
  const parts = [last.marketWeights, ...last.alphas.map(({ tilt }) => tilt), last.limitsTilt, last.riskTilt];
  expect(last.symbols.map((_, i) => sum(parts.map((part) => part[i])))).toEqual(
    last.symbols.map((symbol) => expect.closeTo(targets.at(-1).weights.get(symbol) ?? 0, 12)),
  );
  expect(last.riskTilt[1]).toBeLessThan(-0.01);
  expect(last.alphas[1].tilt[1]).toBeGreaterThan(0);
  expect(last.bindingLimits).toContainEqual(expect.stringMatching(/^maxWeight 0.15 on/));
});

test("a halted holding counts towards its sector's cap, and is explained at its weight", async () => {
  const market = sampleMarket({ symbols: 12, years: 2 });
  const liking = alphaOf(({ symbols }) =>
    symbols.filter((symbol) => /06|12/.test(symbol)).map((symbol) => ({ symbol, score: 1 })),
  );
  const portfolio = new BlackLitterman({ calibrate: false, sectorCaps: 0.3, maxTurnover: 0.5 });
  const result = await backtest(strategyWith({ alphas: [liking], portfolio, rebalance: "daily" }), {
    market,
  });
  const halted = market.dates[Math.floor(0.85 * 504) + 2];
  const { weights } = result.targets.find(({ date }) => date === halted);
  const explained = result.attributions.find(({ date }) => date === halted);
  expect(weights.get("SIM12")).toBeGreaterThan(0.02);
  expect(weights.get("SIM06") + weights.get("SIM12")).toBeLessThan(0.3 + 1e-9);
  expect(explained.weights[explained.symbols.indexOf("SIM12")]).toBe(weights.get("SIM12"));
  expect(result.notes.join()).not.toMatch(/maxTurnover/);
});

test("a covariance model of the user's own is used, and checked", async () => {
  const market = sampleMarket({ symbols: 2, years: 1.1 });
  const run = (rows) => {
    const portfolio = new Markowitz({ objective: "min-variance", covariance: { estimate: () => rows } });
    return backtest(strategyWith({ portfolio }), { market });
  };
  const { targets } = await run([
    [1e-4, 0],
    [0, 3e-4],
  ]);
  expect(targets[0].weights.get("SIM01")).toBeCloseTo(0.75, 6);
  await expect(run([[1e-4]])).rejects.toThrow("gave 1 rows for 2 symbols");
});

test("the optimiser keeps to the account's leverage, and names the flag where it needs more", async () => {
  const market = sampleMarket({ symbols: 12, years: 1.2 });
  const run = (options, leverage) =>
    backtest(strategyWith({ portfolio: new Markowitz(options) }), { market, leverage });
  const gross = ({ targets }) => sum([...targets[0].weights.values()].map(Math.abs));
  expect(gross(await run({ minWeight: -1 }))).toBeCloseTo(2, 9);
  expect(gross(await run({ minWeight: -1 }, 1.5))).toBeCloseTo(1.5, 9);
  await expect(run({ netExposure: [0, 1.5] })).rejects.toThrow("--leverage 1.5");
});
