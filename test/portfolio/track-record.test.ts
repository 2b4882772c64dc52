import { describe, expect, test } from "vitest";
import { simpleReturns } from "../../src/analytics/metrics.js";
import { BlackLitterman, backtest, loadMarket, marketFromArrays, Random } from "../../src/index.js";
import { deviation, mean } from "../../src/math/statistics.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { alphaOf, FREE, strategyWith } from "../support/runs.js";

const MONTH = 21;
const MONTHS = 252;
const SYMBOLS = Array.from({ length: 20 }, (_, i) => `S${String(i).padStart(2, "0")}`);
const MONTHLY_RISK = Math.hypot(0.16, 0.22) / Math.sqrt(12);
const PREMIUM = (2.5 * (0.16 ** 2 + 0.22 ** 2 / 20)) / 12;
const SEEDS = [1, 2, 3, 4, 5, 6];

/** A year of warm-up and 20 of trading. Each month's signals have an information coefficient of 0.1. */
function world(seed) {
  const random = new Random("world", seed);
  const signals = Array.from({ length: MONTHS + 1 }, () => SYMBOLS.map(() => random.normal()));
  const closes = SYMBOLS.map(() => [100]);
  for (let bar = 1; bar <= MONTHS * MONTH; bar++) {
    const common = (0.16 * random.normal()) / Math.sqrt(252);
    closes.forEach((close, i) => {
      const drift = (PREMIUM + 0.1 * MONTHLY_RISK * signals[Math.floor((bar - 1) / MONTH)][i]) / MONTH;
      close.push(close[bar - 1] * (1 + drift + common + (0.22 * random.normal()) / Math.sqrt(252)));
    });
  }
  const market = marketFromArrays(
    Object.fromEntries(SYMBOLS.map((symbol, i) => [symbol, { close: closes[i], open: [100, ...closes[i]] }])),
  );
  const forecasting = (name, signalOf, confidence = 0.9) =>
    alphaOf(
      ({ history }) => {
        const month = Math.floor((history.tradingDays - 1) / MONTH);
        return SYMBOLS.map((symbol, i) => ({
          symbol,
          expectedReturn: PREMIUM + 0.1 * MONTHLY_RISK * signalOf(month, i),
          horizonBars: MONTH,
          confidence,
        }));
      },
      { name },
    );
  const run = async (alphas, calibrate = true) => {
    const portfolio = new BlackLitterman({ calibrate, maxTrackingError: Infinity });
    const result = await backtest(strategyWith({ alphas, portfolio, rebalance: MONTH }), {
      market,
      fractional: true,
      ...FREE,
    });
    return {
      returns: simpleReturns(result.equity).subarray(120 * MONTH),
      records: result.attributions.map(({ alphas: [first] }) => first),
    };
  };
  const neutral = run([]);
  return {
    skilled: (scale, confidence) =>
      forecasting("skilled", (month, i) => scale(month) * signals[month][i], confidence),
    noise: (name) => forecasting(name, (month, i) => 3 * new Random(seed, name, month, i).normal()),
    run,
    /** Daily returns above the market portfolio's, over the second half. */
    active: async (...given) => {
      const [{ returns }, base] = [await run(...given), await neutral];
      return returns.map((value, day) => value - base.returns[day]);
    },
  };
}

describe("on 20 assets over 20 years, averaged over seeds", () => {
  const worlds = SEEDS.map(world);
  const average = async (measure) => mean(await Promise.all(worlds.map(measure)));
  const sayOver = async (alphaIn, from, to) =>
    average(async (it) =>
      mean((await it.run([alphaIn(it)])).records.slice(from, to).map(({ confidence }) => confidence)),
    );

  test("noise that claims 90% confidence causes at most a quarter of the tracking error that it does as stated", async () => {
    const error = (calibrate) =>
      average(async (it) => deviation(await it.active([it.noise("noise")], calibrate)));
    expect((await error(true)) / (await error(false))).toBeLessThan(0.25);
  });

  test("skill that overstates threefold keeps 85% of what the truth earns, alone and beside three noise alphas", async () => {
    const truth = await average(async (it) => mean(await it.active([it.skilled(() => 1, 1)], false)));
    const alone = await average(async (it) => mean(await it.active([it.skilled(() => 3)])));
    const crowded = await average(async (it) =>
      mean(await it.active([it.skilled(() => 3), ...["a", "b", "c"].map(it.noise)])),
    );
    expect(truth * 252).toBeGreaterThan(0.05);
    expect(alone / truth).toBeGreaterThan(0.85);
    expect(crowded / truth).toBeGreaterThan(0.85);
  });

  test("the record finds the slope, the information coefficient and the hit rate", async () => {
    const last = await Promise.all(
      worlds.map(async (it) => (await it.run([it.skilled(() => 3)])).records.at(-1)),
    );
    expect(mean(last.map(({ slope }) => slope))).toBeCloseTo(1 / 3, 1);
    expect(
      Math.abs(mean(last.map(({ informationCoefficient }) => informationCoefficient)) - 0.1),
    ).toBeLessThan(0.025);
    expect(Math.abs(mean(last.map(({ hitRate }) => hitRate)) - 0.532)).toBeLessThan(0.015);
  });

  test("an alpha that is reliably wrong is muted", async () => {
    expect(await sayOver((it) => it.skilled(() => -3), 120)).toBeLessThan(0.001);
  });

  test("an alpha whose skill ends loses its say", async () => {
    const fading = (it) => {
      const [before, after] = [it.skilled(() => 3), it.noise("later")];
      return alphaOf((slice) => (slice.history.tradingDays < 132 * MONTH ? before : after).update(slice));
    };
    expect(await sayOver(fading, 108, 120)).toBeGreaterThan(0.2);
    expect(await sayOver(fading, 180)).toBeLessThan(0.04);
  });
});

describe("evidence is not counted twice", () => {
  const random = new Random("evidence");
  const walk = (steps) => {
    const levels = [100];
    for (const step of steps) levels.push(levels.at(-1) * (1 + step));
    return levels;
  };
  const draws = () => Array.from({ length: 1000 }, () => 0.01 * random.normal());
  const sizeOf = async (prices, schedule) => {
    const alpha = alphaOf(
      ({ symbols }) => symbols.map((symbol) => ({ symbol, score: 0.5, horizonBars: MONTH })),
      { schedule },
    );
    const result = await backtest(strategyWith({ alphas: [alpha], rebalance: MONTH }), {
      market: marketFromArrays(prices),
    });
    return result.attributions.at(-1).alphas[0].recordSize;
  };

  test("a monthly view restated daily is worth no more", async () => {
    const prices = { A: walk(draws()), B: walk(draws()) };
    expect((await sizeOf(prices, "daily")) / (await sizeOf(prices, MONTH))).toBeCloseTo(1, 1);
  });

  test("ten assets that move as one are worth one", async () => {
    const common = draws();
    const ten = (own) =>
      Object.fromEntries(
        SYMBOLS.slice(0, 10).map((symbol) => [
          symbol,
          walk(draws().map((step, i) => own * step + (1 - own) * common[i])),
        ]),
      );
    const one = await sizeOf({ A: walk(common) }, MONTH);
    expect((await sizeOf(ten(0.05), MONTH)) / one).toBeLessThan(1.1);
    expect((await sizeOf(ten(1), MONTH)) / one).toBeGreaterThan(9);
  });
});

describeWithData("with all defaults on real data", () => {
  test.each([
    ["five-stocks", undefined, [1, 2, 3, 4, 5, 6]],
    ["us-500", "2019-01-02", [1]],
  ])("on %s, noise adds under 30 basis points a year in costs", async (folder, from, seeds) => {
    const market = await loadMarket(dataPath(folder));
    const noise = alphaOf(({ symbols, date, seed }) => {
      const random = new Random(seed, date);
      return symbols.map((symbol) => ({ symbol, score: 2 * random.uniform() - 1, confidence: 0.9 }));
    });
    const quiet = await backtest(strategyWith({}), { market, from });
    for (const seed of seeds) {
      const noisy = await backtest(strategyWith({ alphas: [noise] }), { market, from, seed });
      expect(noisy.metrics.costs).toBeGreaterThan(quiet.metrics.costs);
      expect(noisy.metrics.costs - quiet.metrics.costs).toBeLessThan(0.003);
    }
  });
});
