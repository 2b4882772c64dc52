import { expect, test } from "vitest";
import { sampleMarket } from "../../src/index.js";
import { CovarianceEstimator } from "../../src/market/covariance-estimator.js";
import { History } from "../../src/market/history.js";
import { estimateCovariance } from "../../src/math/covariance/estimate-covariance.js";

test.each([40, 41])(
  "Ledoit-Wolf on a rolling window of %i days is what each window gives alone",
  (windowBars) => {
    const markets = [1, 2].map((seed) => sampleMarket({ symbols: 80, years: 1, seed }));
    const estimator = new CovarianceEstimator({ covariance: "ledoit-wolf", windowBars });
    for (let index = 60, step = 0; index < 240; index += [1, 3, 10, 0, 25, -2][step++ % 6]) {
      const market = markets[step < 8 ? 0 : 1];
      const history = new History(market, index);
      const symbols = market.symbols.filter(
        (symbol, id) => history.barCount(symbol) > windowBars && (id + (step >> 1)) % 13 !== 0,
      );
      expect(symbols.length).toBeGreaterThan(windowBars);
      const alone = estimateCovariance(history.alignedReturns(symbols, windowBars), { scale: 252 }).toMatrix()
        .data;
      const rolled = estimator.estimate(history, symbols, 252).toMatrix().data;
      expect(Math.max(...rolled.map((value, at) => Math.abs(value - alone[at])))).toBeLessThan(1e-13);
    }
  },
);
