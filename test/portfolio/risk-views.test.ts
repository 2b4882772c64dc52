import { beforeAll, describe, expect, test } from "vitest";
import { measureForecasts, randomRisk } from "../../bench/skill/regimes.js";
import {
  BlackLitterman,
  backtest,
  HmmRegimeAlpha,
  loadMarket,
  ManualViews,
  marketFromArrays,
  Random,
} from "../../src/index.js";
import { mean, sum } from "../../src/math/statistics.js";
import { describeExposure } from "../../src/report/attribution-table.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { alphaOf, strategyWith } from "../support/runs.js";

const MONTH = 21;
const random = new Random("storms");
/** Each month is a storm with a chance of a fifth, whatever came before, so only an alpha can foresee one. */
const volatilities = Array.from({ length: 242 }, () => (random.uniform() < 0.2 ? 0.4 : 0.1));
const closes = [[100], [100], [100]];
for (let bar = 0; bar < 240 * MONTH; bar++) {
  const [common, daily] = [random.normal(), volatilities[Math.floor(bar / MONTH)] / Math.sqrt(252)];
  for (const close of closes)
    close.push(close[bar] * (1.0003 + daily * (0.8 * common + 0.6 * random.normal())));
}
const market = marketFromArrays({ A: closes[0], B: closes[1], C: closes[2] });
const coming = ({ history }) => volatilities[Math.floor((history.tradingDays - 1) / MONTH)] / Math.sqrt(12);
const seer = (name = "seer", scale = 1) =>
  alphaOf((slice) => slice.symbols.map((symbol) => ({ symbol, score: 0, stdev: scale * coming(slice) })), {
    name,
  });
const run = (alphas, options = {}, settings = {}) =>
  backtest(
    strategyWith({
      alphas,
      portfolio: new BlackLitterman({ netExposure: [0, 1], ...options }),
      rebalance: MONTH,
    }),
    {
      market,
      fractional: true,
      ...settings,
    },
  );
let [unaided, seeing] = [];
beforeAll(async () => {
  [unaided, seeing] = [await run([]), await run([seer()])];
});
const sizes = ({ attributions }) => attributions.map(({ weights }) => sum(weights));
const inStorms = (result) => sizes(result).filter((_, k) => k > 100 && volatilities[12 + k] > 0.2);

describe("views on risk", () => {
  test("that come true earn a say, and take the portfolio into cash before a storm", () => {
    expect(seeing.attributions.at(-1).alphas[0].riskConfidence).toBeGreaterThan(0.85);
    expect(mean(inStorms(unaided))).toBeGreaterThan(0.8);
    expect(mean(inStorms(seeing))).toBeLessThan(0.45);
    expect(seeing.metrics.volatility).toBeLessThan(0.75 * unaided.metrics.volatility);
    const storm = seeing.attributions.findLast(({ alphas }) => alphas[0].exposure < -0.4);
    expect(describeExposure(storm)[0]).toMatch(/The exposure is .* seer -\d+\.\d points/);
    expect(sum(storm.alphas[0].tilt)).toBeCloseTo(storm.alphas[0].exposure, 9);
  });

  test("count once in other units, as copies, and through portfolioStdev", async () => {
    const whole = alphaOf(() => [], { portfolioStdev: ({ slice }) => coming(slice) });
    const expected = mean(inStorms(seeing));
    for (const alphas of [[seer("large", 3)], [seer("a"), seer("b"), seer("c")], [whole]])
      expect(Math.abs(mean(inStorms(await run(alphas))) - expected)).toBeLessThan(0.03);
  });

  test("count at each of their horizons, in whichever order they come", async () => {
    const sayOf = async (order) => {
      const update = (slice) =>
        order([
          { symbol: "A", score: 0, stdev: 0.05, horizonBars: MONTH - 1 },
          { symbol: "B", score: 0, stdev: coming(slice), horizonBars: MONTH },
          { symbol: "C", score: 0, stdev: coming(slice), horizonBars: MONTH },
        ]);
      return (await run([alphaOf(update)], { netExposure: 1 })).attributions.at(-1).alphas[0].riskConfidence;
    };
    const say = await sayOf((views) => views);
    expect(say).toBeGreaterThan(0.7);
    expect(await sayOf((views) => views.toReversed())).toBeCloseTo(say, 1);
  });

  test("that are random get no say", async () => {
    for (const seed of [1, 2, 3, 4]) {
      const { attributions } = await run([randomRisk(seed)]);
      expect(mean(attributions.map(({ alphas }) => alphas[0].riskConfidence))).toBeLessThan(0.005);
    }
  });

  test("leave a fully invested portfolio with no other views at the market's weights", async () => {
    const { weights, alphas } = (await run([seer()], { netExposure: 1 })).attributions.at(-1);
    expect(alphas[0].riskConfidence).toBeGreaterThan(0.85);
    expect([...weights]).toEqual([1 / 3, 1 / 3, 1 / 3]);
  });
});

describe("a range of exposure", () => {
  test("keeps the premium steady through storms", async () => {
    const spread = ({ attributions }) => {
      const premiums = attributions.slice(120).map(({ prior }) => mean(prior));
      return Math.max(...premiums) / Math.min(...premiums);
    };
    expect(spread(unaided)).toBeLessThan(1.25);
    expect(spread(await run([], { netExposure: 1 }))).toBeGreaterThan(3);
  });

  test("is sized by utility, and traded only as far as that pays", async () => {
    const [free, paying] = [await run([], { noTradeBand: false }), await run([], {}, { slippageBps: 25 })];
    const best = free.attributions.map(({ exposure }) =>
      Math.min((exposure.longRunVolatility / exposure.forecastVolatility) ** 2, 1),
    );
    expect(sizes(free)).toEqual(best.map((size) => expect.closeTo(size, 9)));
    expect(paying.metrics.turnover).toBeLessThan(0.7 * free.metrics.turnover);
  });

  test("borrows under leverage, and less as borrowing costs more", async () => {
    const levered = async (marginBps) =>
      mean(sizes(await run([], { netExposure: [0, 2] }, { leverage: 2, marginBps })));
    expect(await levered(0)).toBeGreaterThan(1.2);
    expect(await levered(5000)).toBeLessThan(1);
  });

  test("falls on a view that the market will", async () => {
    const gloom = new ManualViews(
      ["A", "B", "C"].map((symbol) => ({ symbol, expectedReturn: -0.1, horizonBars: 252, confidence: 0.9 })),
    );
    expect(Math.max(...sizes(await run([gloom], {}, { to: market.dates[400] })))).toBeLessThan(0.05);
  });
});

describeWithData("the forecast of next month's variance", () => {
  test.each(["SPY", "TLT", "VWO"])(
    "has a quarter less loss than the trailing year's on %s",
    async (symbol) => {
      const funds = await loadMarket(dataPath("etfs"), { symbols: [symbol] });
      expect((await measureForecasts(funds, symbol, new HmmRegimeAlpha())).blended).toBeGreaterThan(0.25);
    },
  );
});
