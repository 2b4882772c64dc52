import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  BlackLitterman,
  backtest,
  covarianceOf,
  HierarchicalRiskParity,
  Markowitz,
  MaxDiversification,
  MinCvar,
  marketFromArrays,
  Random,
  RiskParity,
  SentimentAlpha,
  sampleMarket,
} from "../../src/index.js";
import { dot } from "../../src/math/linalg/matrix.js";
import { sum } from "../../src/math/statistics.js";
import { fixture } from "../support/files.js";
import { factorReturns, gap } from "../support/matrices.js";
import { strategyWith } from "../support/runs.js";

const MODELS = { RiskParity, HierarchicalRiskParity, MaxDiversification, MinCvar };

/** The first targets on a market that has just these returns. */
async function weightsOn(returns, model, options) {
  const grow = (own) => {
    const prices = [100];
    for (const value of [...own, 0]) prices.push(prices.at(-1) * (1 + value));
    return prices;
  };
  const market = marketFromArrays(
    Object.fromEntries(returns.map((own, i) => [`S${String(i).padStart(2, "0")}`, grow(own)])),
  );
  const portfolio = new MODELS[model]({ windowBars: returns[0].length, ...options });
  const { targets } = await backtest(strategyWith({ portfolio }), { market });
  return market.symbols.map((symbol) => targets[0].weights.get(symbol) ?? 0);
}

describe.each(fixture("allocations"))("on $returns.length assets, as in skfolio", ({ returns, fits }) => {
  test.each(fits)("$model $options", async ({ model, options, weights }) => {
    expect(gap(await weightsOn(returns, model, options), weights)).toBeLessThan(2e-5);
  });
});

test.each(["columns", "correlation"])(
  "hierarchical risk parity gives the published example's weights: %s",
  async (distance) => {
    const { covariance, [distance]: expected } = fixture("hrp");
    const options = {
      covariance: { estimate: () => covariance },
      distance: distance === "columns" ? undefined : distance,
    };
    const weights = await weightsOn(
      factorReturns(new Random("hrp"), 10, 5),
      "HierarchicalRiskParity",
      options,
    );
    expect(gap(weights, expected)).toBeLessThan(1e-7);
  },
);

test("risk parity gives each asset its share, with hedges, uneven budgets and more assets than days", async () => {
  const check = async (seed) => {
    const random = new Random(seed);
    const size = 1 + random.integer(40);
    const returns = factorReturns(random, size, 30).map((own) =>
      random.uniform() < 0.3 ? own.map((value) => -value) : own,
    );
    const budgets = returns.map(() => 10 ** (-3 * random.uniform()));
    const named = Object.fromEntries(budgets.map((budget, i) => [`S${String(i).padStart(2, "0")}`, budget]));
    const weights = await weightsOn(returns, "RiskParity", { covariance: "ledoit-wolf", budgets: named });
    const risks = covarianceOf({ returns }).map((row, i) => weights[i] * dot(row, weights));
    expect(
      gap(
        risks.map((risk) => risk / sum(risks)),
        budgets.map((budget) => budget / sum(budgets)),
      ),
    ).toBeLessThan(1e-6);
  };
  await fc.assert(fc.asyncProperty(fc.nat(), check), { seed: 1, numRuns: 60 });
});

test.each(["RiskParity", "HierarchicalRiskParity", "MaxDiversification"])(
  "%s leaves out a price that stands still",
  async (model) => {
    const returns = factorReturns(new Random("still"), 3, 40);
    const weights = await weightsOn([...returns, new Float64Array(40)], model);
    expect(gap(weights, [...(await weightsOn(returns, model)), 0])).toBeLessThan(1e-6);
  },
);

test.each([
  ["HierarchicalRiskParity", { sectorCaps: 0.3 }, "cannot take sectorCaps"],
  ["RiskParity", { minWeight: -0.1 }, "cannot take a minWeight below 0"],
  ["MaxDiversification", { netExposure: [0, 1] }, "cannot take this netExposure"],
  ["MinCvar", { covariance: "factor" }, "cannot take covariance"],
  ["MinCvar", { level: 95 }, "write 95% as 0.95"],
  ["RiskParity", { budgets: { S00: 1 } }, "budgets has none for S01"],
  ["RiskParity", { budgets: { S0: 1, default: 1 } }, "S0"],
  ["RiskParity", { maxHoldings: 2, maxWeight: 0.4 }, "maxHoldings 2"],
])("%s refuses %j by name", async (model, options, message) => {
  await expect(weightsOn(factorReturns(new Random("refused"), 3, 20), model, options)).rejects.toThrow(
    message,
  );
});

const eventful = sampleMarket({ symbols: 24, years: 2.5 });

describe.each(Object.entries({ ...MODELS, Markowitz, BlackLitterman }))(
  "%s, through a listing, a delisting and a halt",
  (name, Model) => {
    const sums = name === "HierarchicalRiskParity" ? {} : { sectorCaps: 0.4 };

    test.each([{ maxHoldings: 8, maxWeight: 0.25 }, { minPosition: 0.06 }])("keeps %j", async (limits) => {
      const { maxHoldings = 24, minPosition = 0, maxWeight = 1 } = limits;
      const fields = {
        alphas: Model === BlackLitterman ? [new SentimentAlpha({ trust: 1 })] : [],
        portfolio: new Model({ ...limits, ...sums }),
        rebalance: 7,
      };
      const { targets } = await backtest(strategyWith(fields), { market: eventful });
      expect(targets.length).toBeGreaterThan(40);
      for (const { weights } of targets) {
        const held = [...weights].filter(([, weight]) => weight !== 0);
        const tradable = held.filter(([symbol]) => symbol !== "SIM24").map(([, weight]) => weight);
        expect(sum([...weights.values()])).toBeCloseTo(1, 7);
        expect(held.length).toBeLessThanOrEqual(maxHoldings);
        expect(Math.min(...tradable)).toBeGreaterThan(minPosition - 1e-8);
        expect(Math.max(...tradable)).toBeLessThan(maxWeight + 1e-8);
      }
    });
  },
);
