import { beforeAll, describe, expect, test } from "vitest";
import { measureSimulated } from "../../bench/skill/simulated.js";
import { backtest, marketFromArrays, Random } from "../../src/index.js";
import { alphaOf, strategyWith } from "../support/runs.js";

const MONTH = 21;

describe("on 20 assets over 20 years, averaged over seeds", () => {
  let figures = {};
  beforeAll(async () => {
    figures = await measureSimulated();
  }, 120_000);

  test("noise that claims 90% confidence causes under 0.7% of the tracking error that it does as stated", () => {
    expect(figures.noiseShare).toBeLessThan(0.007);
  });

  test("skill that overstates threefold keeps what the truth earns, alone and beside three noise alphas", () => {
    expect(figures.truth).toBeGreaterThan(0.05);
    expect(figures.keptAlone).toBeGreaterThan(0.98);
    expect(figures.keptCrowded).toBeGreaterThan(0.98);
  });

  test("the record finds the slope, the information coefficient and the hit rate", () => {
    expect(figures.slope).toBeCloseTo(1 / 3, 1);
    expect(Math.abs(figures.informationCoefficient - 0.1)).toBeLessThan(0.025);
    expect(Math.abs(figures.hitRate - 0.532)).toBeLessThan(0.015);
  });

  test("an alpha that is reliably wrong is muted", () => {
    expect(figures.wrongSay).toBeLessThan(0.00005);
  });

  test("an alpha whose skill ends loses its say", () => {
    expect(figures.lastGoodSay).toBeGreaterThan(0.36);
    expect(figures.laterSay).toBeLessThan(0.016);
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
        [..."ABCDEFGHIJ"].map((symbol) => [
          symbol,
          walk(draws().map((step, i) => own * step + (1 - own) * common[i])),
        ]),
      );
    const one = await sizeOf({ A: walk(common) }, MONTH);
    expect((await sizeOf(ten(0.05), MONTH)) / one).toBeLessThan(1.1);
    expect((await sizeOf(ten(1), MONTH)) / one).toBeGreaterThan(9);
  });
});
