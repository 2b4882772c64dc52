import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ForecastAlpha, HybridAlpha } from "credence";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cachedFit } from "../../../src/alphas/forecast/fit-cache.js";
import { folderWith } from "../../support/files.js";
import { plantedMarket, run, smallForecasters, spy } from "./support.js";

beforeEach(() => void vi.stubEnv("CREDENCE_CACHE", folderWith()));
afterEach(() => void vi.unstubAllEnvs());

const market = plantedMarket(250, 0.3);
const settings = { horizonBars: 3, windowBars: 220, refit: 20 };

async function fitsOf({ key = "1", alpha = {}, data = market, Alpha = HybridAlpha, ...options } = {}) {
  const forecaster = spy(key ?? undefined);
  await run(new Alpha({ forecaster, ...settings, ...alpha }), data, options);
  return forecaster.fits.length;
}

test("a new fee retrains nothing", async () => {
  expect([await fitsOf(), await fitsOf({ feeBps: 30 })]).toEqual([2, 0]);
});

test.each([
  ["the seed", { seed: 1 }],
  ["the forecaster's settings", { key: "2" }],
  ["the horizon", { alpha: { horizonBars: 2 } }],
  ["the trees", { alpha: { boosting: { maxDepth: 2 } } }],
  ["the kind of alpha", { Alpha: ForecastAlpha }],
  ["the factors", { alpha: { extraFactors: [{ name: "one", windowBars: 1, value: () => 1 }] } }],
  ["the prices", { data: plantedMarket(250, 0.31) }],
  ["the symbols", { symbols: ["A", "B"] }],
])("a change of %s retrains", async (_, change) => {
  await fitsOf();
  expect(await fitsOf(change)).toBe(2);
});

test("a warm-started fit does not stand in for a fresh one on the same day", async () => {
  await fitsOf();
  expect(await fitsOf({ from: market.dates[239] })).toBe(1);
});

test("nothing is stored without a settings key, or with the cache off", async () => {
  await fitsOf({ key: null });
  await fitsOf({ alpha: { cache: false } });
  expect(readdirSync(process.env.CREDENCE_CACHE)).toEqual([]);
});

test.each(smallForecasters(128))(
  "$name gives the same insights uncached, on storing and on reading",
  async (forecaster) => {
    const insights = async (cache) =>
      (await run(new HybridAlpha({ forecaster, ...settings, cache }), market)).insights;
    const uncached = await insights(false);
    expect([await insights(true), await insights(true)]).toEqual([uncached, uncached]);
  },
);

test("a fit that is not plain data is refused by name", async () => {
  await expect(cachedFit("key", async () => ({ predict: () => 1 }), expect.unreachable)).rejects.toThrow(
    /must fit plain data/,
  );
});

test("a cache that cannot be written is logged, and the run goes on", async () => {
  vi.stubEnv("CREDENCE_CACHE", join(folderWith({ file: "" }), "file"));
  const { insights, log } = await run(new ForecastAlpha({ forecaster: spy("1"), ...settings }), market);
  expect(insights).toHaveLength(28);
  expect(log[0].message).toMatch(/could not be cached/);
});
