import {
  ArimaForecaster,
  ForecastAlpha,
  HybridAlpha,
  InformerForecaster,
  ITransformerForecaster,
  LstmForecaster,
  marketFromArrays,
  sampleMarket,
} from "credence";
import { checkAlphaContract } from "credence/testing";
import { describe, expect, test } from "vitest";
import { closes, plantedMarket, run, smallForecasters, spy } from "./support.js";

const quick = { horizonBars: 3, windowBars: 220, refit: 130, cache: false };
/** Long enough for a first fit and one refit. */
const sample = sampleMarket({ symbols: 6, years: 1.3 });

describe.each([ForecastAlpha, HybridAlpha])("%o", (Alpha) => {
  describe.each(smallForecasters(128))("with $name", (forecaster) => {
    test("keeps the contract", () =>
      checkAlphaContract(() => new Alpha({ forecaster, ...quick, refit: 60 }), { market: sample }));

    test("copes with halts, constant or zero volume, and a price that never moves", async () => {
      const market = marketFromArrays({
        FLAT: { close: new Array(300).fill(5), volume: new Array(300).fill(0) },
        HALTED: {
          close: closes("H", 300).fill(Number.NaN, 150, 200).fill(Number.NaN, 280, 290),
          volume: new Array(300).fill(9),
        },
      });
      const { insights } = await run(new Alpha({ forecaster, ...quick, refit: 55 }), market);
      expect(new Set(insights.map(({ symbol }) => symbol)).size).toBe(2);
      for (const { expectedReturn } of insights) expect(Math.abs(expectedReturn)).toBeLessThan(0.1);
    });
  });

  test.each(smallForecasters(4000))(
    "with $name, learns a signal that no-change misses",
    async (forecaster) => {
      const alpha = new Alpha({ forecaster, horizonBars: 1, windowBars: 900 });
      const market = plantedMarket(1100, 0.6);
      const { insights } = await run(alpha, market, { from: market.dates[900], rebalance: 2 });
      const [error, noChange] = alpha.charts()[0].lines.map(({ values }) => values.at(-1));
      expect(error / noChange).toBeLessThan(0.9);
      expect(error).toBeGreaterThan(0.009);
      expect(insights[0].stdev).toBeCloseTo(0.01, 2);
    },
  );

  test("needs at most 756 bars by default", () => {
    for (const Model of [ArimaForecaster, LstmForecaster, InformerForecaster, ITransformerForecaster]) {
      expect(new Alpha({ forecaster: new Model() }).warmUpBars).toBeLessThanOrEqual(756);
    }
  });
});

test("the trees and the uncertainty see only forecasts of rows after all that the forecaster saw", async () => {
  const forecaster = spy();
  await run(new HybridAlpha({ forecaster, ...quick, refit: "never" }), plantedMarket(220, 0));
  const [{ train, validation, targets }] = forecaster.fits;
  const [checked, learned] = forecaster.predictions;
  const rows = [train, validation, learned, checked].map((origins) => origins.map(({ row }) => row));
  for (const part of [0, 1, 2]) expect(Math.max(...rows[part]) + 3).toBeLessThan(Math.min(...rows[part + 1]));
  expect(Math.max(...rows[3])).toBe(119 - 3);
  expect(targets).toHaveLength(14);
});

test("refits on schedule, each from the one before", async () => {
  const forecaster = spy();
  await run(new ForecastAlpha({ forecaster, ...quick, refit: 20 }), plantedMarket(270, 0));
  expect(forecaster.fits.map(({ previous }) => previous)).toEqual([undefined, 1, 2]);
});

test("starts afresh where the last fit saw rows that are now held out", async () => {
  const forecaster = spy();
  const halted = closes("H", 530).fill(Number.NaN, 215, 520);
  const market = marketFromArrays({ A: closes("A", 530), H: halted });
  await run(new HybridAlpha({ forecaster, ...quick, refit: 20 }), market, { from: market.dates[509] });
  expect(forecaster.fits.map(({ previous, series }) => [previous, series.length])).toEqual([
    [undefined, 1],
    [undefined, 2],
  ]);
});

test("a direct view compounds the forecast daily return over the horizon", async () => {
  const prices = closes("A", 220);
  const { insights } = await run(
    new ForecastAlpha({ forecaster: spy(), ...quick }),
    marketFromArrays({ A: prices }),
  );
  expect(insights).toMatchObject([
    {
      alpha: "spy-forecast",
      horizonBars: 3,
      expectedReturn: expect.closeTo((prices[219] / prices[218]) ** 3 - 1, 12),
    },
  ]);
});

test("a symbol that was harder to forecast gets a less certain view", async () => {
  const market = marketFromArrays({ CALM: closes("C", 500, 0, 0.01), WILD: closes("W", 500, 0, 0.03) });
  const { insights } = await run(new ForecastAlpha({ forecaster: spy(), ...quick, windowBars: 500 }), market);
  expect(insights[1].stdev / insights[0].stdev).toBeGreaterThan(1.5);
});

test("the importance chart finds a user's factor that carries the signal", async () => {
  const prices = closes("A", 1500);
  const volume = prices.map((price, bar) => 1000 * (bar % 2 ? 9 : 1) + Number(prices[bar + 1] > price));
  const tell = { name: "tell", windowBars: 1, value: (bars) => bars.volume[0] % 2 };
  const alpha = new HybridAlpha({
    forecaster: spy(),
    horizonBars: 1,
    windowBars: 1500,
    extraFactors: [tell],
  });
  const market = marketFromArrays({ A: { close: prices, volume } });
  await run(alpha, market, { from: market.dates[1499] });
  const [{ labels, values }] = alpha.charts();
  expect(values[labels.indexOf("tell")]).toBeGreaterThan(0.5);
});

test("refuses bad options and bad forecasters by name", async () => {
  const forecaster = spy();
  expect(() => new ForecastAlpha({ forecaster: ArimaForecaster })).toThrow(
    /forecaster.*new ArimaForecaster\(\)/s,
  );
  expect(() => new ForecastAlpha({ forecaster, boosting: {} })).toThrow(/no option "boosting"/);
  expect(() => new HybridAlpha({ forecaster, boosting: { depth: 3 } })).toThrow(/no option "depth"/);
  expect(() => new HybridAlpha({ forecaster, windowBars: 252 })).toThrow(/windowBars is 252.*at least 455/);
  const runWith = (predict) =>
    run(new ForecastAlpha({ forecaster: { ...forecaster, predict }, ...quick }), plantedMarket(220, 0));
  await expect(runWith(() => [1])).rejects.toThrow(/"spy" must predict \{ rows/);
  const undefinedValues = (_, __, { length }) => ({
    rows: length,
    columns: 1,
    data: new Float64Array(length).fill(Number.NaN),
  });
  await expect(runWith(undefinedValues)).rejects.toThrow(
    /"spy" predicted a value that is not a finite number/,
  );
});

test("it updates on a schedule of its own, and refits by the calendar", async () => {
  const forecaster = spy();
  const alpha = new ForecastAlpha({ forecaster, ...quick, schedule: 10, refit: "monthly" });
  const { insights } = await run(alpha, plantedMarket(290, 0));
  const dates = [...new Set(insights.map(({ date }) => date))];
  expect(dates).toHaveLength(8);
  expect(forecaster.fits).toHaveLength(new Set(dates.map((date) => date.slice(0, 7))).size);
});
