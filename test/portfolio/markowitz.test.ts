import { describe, expect, it } from "vitest";
import {
  backtest,
  covarianceOf,
  loadMarket,
  Markowitz,
  marketFromArrays,
  maxSharpe,
  Strategy,
  sampleMarket,
} from "../../src/index.js";
import { Random } from "../../src/math/random.js";
import { mean } from "../../src/math/statistics.js";
import { fixture } from "../support/files.js";
import { factorReturns, gap } from "../support/matrices.js";
import { dataPath, describeWithData } from "../support/needs.js";

/** Runs the model, and gives each rebalance's context as it stood and its targets. */
async function rebalances(options, run) {
  const seen = [];
  class Watched extends Markowitz {
    targets(context) {
      const targets = super.targets(context);
      const { account } = context;
      const held = new Map(account.symbols.map((symbol) => [symbol, account.weight(symbol)]));
      seen.push({ targets, held, history: context.slice.history });
      return targets;
    }
  }
  class Baseline extends Strategy {
    portfolio = new Watched(options);
  }
  await backtest(Baseline, run);
  return seen;
}

describe("Markowitz", () => {
  it.each([
    [10, "sample"],
    [11, "ledoit-wolf"],
  ])("on %i symbols and 20 bars uses the %s covariance, and excess returns", async (n, method) => {
    const returns = factorReturns(new Random("markowitz"), n, 20);
    const closes = (window, close = 100) => [close, ...window.map((move) => (close *= 1 + move))];
    const prices = returns.map((window, i) => [`S${10 + i}`, [...closes(window), 100]]);
    const market = marketFromArrays(Object.fromEntries(prices));
    const [{ targets }] = await rebalances({ windowBars: 20, maxWeight: 0.6 }, { market, riskFree: 0.03 });
    const expected = maxSharpe({
      expectedReturns: returns.map((window) => 252 * mean(window) - 0.03),
      covariance: covarianceOf({ returns, method, scale: 252 }),
      maxWeight: 0.6,
    });
    expect(
      gap(
        prices.map(([symbol]) => targets.get(symbol) ?? 0),
        expected,
      ),
    ).toBeLessThan(1e-9);
  });

  it("keeps every limit at every rebalance of a long run", async () => {
    const limits = { minWeight: -0.05, maxWeight: 0.15, maxGross: 1.4, sectorCaps: 0.35, maxTurnover: 0.2 };
    const seen = await rebalances({ ...limits, noTradeBand: true }, { market: sampleMarket() });
    expect(seen.length).toBeGreaterThan(100);
    for (const { targets, held, history } of seen.slice(1)) {
      const sectors = new Map();
      let [gross, traded] = [0, 0];
      for (const symbol of new Set([...targets.keys(), ...held.keys()])) {
        const weight = targets.get(symbol) ?? 0;
        sectors.set(history.sector(symbol), (sectors.get(history.sector(symbol)) ?? 0) + weight);
        gross += Math.abs(weight);
        traded += Math.abs(weight - (held.get(symbol) ?? 0));
      }
      expect(Math.min(...targets.values())).toBeGreaterThanOrEqual(-0.05);
      expect(Math.max(...targets.values())).toBeLessThanOrEqual(0.15);
      expect(Math.max(gross - 1.4, Math.max(...sectors.values()) - 0.35, traded / 2 - 0.2)).toBeLessThan(
        1e-9,
      );
    }
  });

  it("has no targets without symbols", () => {
    const slice = { symbols: [], history: { alignedReturns: () => [] } };
    expect(new Markowitz().targets({ slice }).size).toBe(0);
  });
});

describeWithData("Markowitz on the five-stock study's prices", () => {
  it("reproduces its weights", async () => {
    const { published, tolerance, assets } = fixture("five-stocks-study");
    const market = await loadMarket(dataPath("five-stocks-study"));
    const run = { market, from: "2022-12-30", to: "2023-01-03" };
    const [{ targets }] = await rebalances({ windowBars: market.dates.indexOf(run.from) }, run);
    expect(
      gap(
        assets.map((symbol) => targets.get(symbol) ?? 0),
        published.weights.markowitz,
      ),
    ).toBeLessThan(tolerance.weights);
  });
});
