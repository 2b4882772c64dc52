import { expect, test } from "vitest";
import {
  backtest,
  covarianceOf,
  FixedWeights,
  performanceOf,
  RiskParity,
  sampleMarket,
} from "../../src/index.js";
import { History } from "../../src/market/history.js";
import { dot } from "../../src/math/linalg/matrix.js";
import { sum } from "../../src/math/statistics.js";
import { strategyWith } from "../support/runs.js";

const market = sampleMarket({ symbols: 5, years: 6 });

test("the predicted volatility is that of the holdings under the year's sample covariance", async () => {
  const portfolio = new FixedWeights({ SIM01: 0.7, SIM02: -0.2, SIM03: 0.3 });
  const { risk, positions } = await backtest(strategyWith({ portfolio }), { market, from: "2014-01-01" });
  const { date, predicted } = risk.months[5];
  const held = positions.find((entry) => entry.date === date).weights;
  const returns = new History(market, market.dates.indexOf(date)).alignedReturns([...held.keys()], 252);
  const weights = [...held.values()];
  const risks = covarianceOf({ returns, method: "sample", scale: 252 }).map((row) => dot(row, weights));
  expect(predicted).toBeCloseTo(Math.sqrt(dot(risks, weights)), 12);
  expect(Math.abs(risk.realisedVolatility / risk.predictedVolatility - 1)).toBeLessThan(0.15);
  expect(risk.symbols.at(-1)).toMatchObject({ name: "SIM02", share: expect.toSatisfy((share) => share < 0) });
  expect(sum(risk.sectors.map(({ share }) => share))).toBeCloseTo(1, 12);
});

test("risk parity's holdings are found to carry equal shares", async () => {
  const { risk } = await backtest(strategyWith({ portfolio: new RiskParity() }), { market });
  expect(risk.symbols.map(({ share }) => share)).toEqual(new Array(5).fill(expect.closeTo(0.2, 2)));
});

test("value at risk is the 5% quantile of the returns, and expected shortfall their mean up to it", () => {
  const equity = [100];
  for (let k = 0; k < 41; k++) equity.push(equity[k] * (1 + (((7 * k) % 41) - 20) / 1000));
  expect(performanceOf(equity)).toMatchObject({
    valueAtRisk: expect.closeTo(-0.018, 12),
    expectedShortfall: expect.closeTo(-0.019, 12),
  });
});
