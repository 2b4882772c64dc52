import { expect, test } from "vitest";
import { backtest, loadMarket } from "../../src/index.js";
import FiveStockStudy, { studyTable } from "../../strategies/five-stock-study.js";
import { fixture } from "../support/files.js";
import { dataPath, describeWithData } from "../support/needs.js";

const { assets, published, tolerance } = fixture("five-stocks-study");
const furthest = (ours, theirs) => Math.max(...theirs.map((value, i) => Math.abs(ours[i] - value)));

describeWithData("the five-stock study", () => {
  test("its table is reproduced from the data folder", async () => {
    const table = await studyTable(dataPath("five-stocks-study"));
    const weightsOf = (name) => assets.map((symbol) => table[name][symbol]);
    expect(furthest(weightsOf("black-litterman"), published.weights.blackLitterman)).toBeLessThan(
      tolerance.weights,
    );
    expect(furthest(weightsOf("markowitz"), published.weights.markowitz)).toBeLessThan(tolerance.weights);
    for (const [name, figures] of Object.entries(published.performance)) {
      const { annualReturn, volatility, maxDrawdown, sharpe, turnover, stability } = table[name];
      expect(
        furthest(
          [annualReturn, volatility, maxDrawdown],
          [figures.annualReturn, figures.volatility, figures.maxDrawdown],
        ),
      ).toBeLessThan(2e-4);
      expect(Math.abs(sharpe - figures.sharpe)).toBeLessThan(tolerance.sharpe);
      if (figures.distanceFromMarket) expect(turnover).toBeCloseTo(figures.distanceFromMarket, 3);
      if (figures.inverseWeightVariance) expect(stability).toBeCloseTo(figures.inverseWeightVariance, 1);
    }
  });

  test("the strategy trades its weights, from belief files in the data folder", async () => {
    const [{ date, weights }] = (
      await backtest(FiveStockStudy, { market: await loadMarket(dataPath("five-stocks-study")) })
    ).targets;
    expect(date).toBe("2022-12-30");
    expect(
      furthest(
        assets.map((symbol) => weights.get(symbol)),
        published.weights.blackLitterman,
      ),
    ).toBeLessThan(tolerance.weights);
  });
});
