import { expect, test } from "vitest";
import { measureActive, PLAIN_TILT, runWith } from "../../bench/skill/measure.js";
import { alphaFrom, drawNoise, futureScores, noisyCopy } from "../../bench/skill/planted.js";
import { BlackLitterman, backtest, loadMarket, Random } from "../../src/index.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { alphaOf, strategyWith } from "../support/runs.js";

const markets = {};
const load = (folder) => (markets[folder] ??= loadMarket(dataPath(folder)));

describeWithData("a signal planted in the S&P 500", () => {
  test("earns a clearly higher ratio than the plain tilt", async () => {
    const market = await load("us-500");
    const alphas = [
      alphaFrom(market, "planted", noisyCopy(futureScores(market), drawNoise(market, 0, 1), 0.05)),
    ];
    const run = (given, portfolio) => runWith(given, portfolio, { market, from: "2014-01-02" });
    const neutral = await run([], new BlackLitterman());
    const own = measureActive(await run(alphas, new BlackLitterman({ maxTrackingError: 0.015 })), neutral);
    expect(own.ratio).toBeGreaterThan(1.25 * measureActive(await run(alphas, PLAIN_TILT), neutral).ratio);
  });
});

describeWithData("with all defaults on real data", () => {
  test.each([
    ["five-stocks", undefined, [1, 2, 3, 4, 5, 6]],
    ["us-500", "2019-01-02", [1]],
  ])(
    "on %s, noise adds under 5 basis points a year in costs, and far more if it is trusted",
    async (folder, from, seeds) => {
      const market = await load(folder);
      const noise = alphaOf(({ symbols, date, seed }) => {
        const random = new Random(seed, date);
        return symbols.map((symbol) => ({ symbol, score: 2 * random.uniform() - 1, confidence: 0.9 }));
      });
      const quiet = await backtest(strategyWith({}), { market, from });
      for (const seed of seeds) {
        const noisy = await backtest(strategyWith({ alphas: [noise] }), { market, from, seed });
        expect(noisy.metrics.costs - quiet.metrics.costs).toBeLessThan(0.0005);
      }
      const trusted = await backtest(strategyWith({ alphas: [{ ...noise, trust: 1 }] }), { market, from });
      expect(trusted.metrics.costs - quiet.metrics.costs).toBeGreaterThan(0.001);
    },
  );
});
