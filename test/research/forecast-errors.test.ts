import { forecastErrors, marketFromArrays } from "credence";
import { expect, test } from "vitest";
import { mean } from "../../src/math/statistics.js";
import { closes, plantedMarket, smallForecasters, spy } from "../alphas/forecast/support.js";

const windowBars = 150;

test("the errors are those of each close forecast from the day before", async () => {
  const prices = closes("A", 200);
  const market = marketFromArrays({ A: prices });
  const [from, to] = [market.dates[180], market.dates[189]];
  const result = await forecastErrors({ market, forecasters: [spy()], from, to, windowBars });
  const figures = (forecast) => {
    const errors = prices.slice(180, 190).map((close, i) => forecast(179 + i) - close);
    const mse = mean(errors.map((error) => error ** 2));
    return {
      mse: expect.closeTo(mse, 9),
      rmse: expect.closeTo(mse ** 0.5, 9),
      mae: expect.closeTo(mean(errors.map(Math.abs)), 9),
    };
  };
  expect(result).toMatchObject({
    dates: market.dates.slice(180, 190),
    forecasts: 10,
    models: [
      { name: "spy", ...figures((bar) => prices[bar] ** 2 / prices[bar - 1]) },
      { name: "no-change", ...figures((bar) => prices[bar]) },
    ],
  });
});

test("a split is no error, and a halted day is not scored", async () => {
  const close = new Array(200).fill(100).fill(50, 170).fill(Number.NaN, 180, 183);
  const market = marketFromArrays({
    A: { close, split: new Array(200).fill(0).with(170, 2) },
    B: new Array(200).fill(7),
  });
  const { forecasts, models } = await forecastErrors({ market, forecasters: [spy()], windowBars });
  expect(forecasts).toBe(50 + 46);
  expect(models.map(({ mse }) => mse)).toEqual([0, 0]);
});

test("no model beats no-change by much on a random walk", async () => {
  const { models } = await forecastErrors({
    market: plantedMarket(700, 0),
    forecasters: smallForecasters(1000),
  });
  for (const { returnRmse } of models) expect(returnRmse / models[4].returnRmse).toBeGreaterThan(0.99);
});

test("refuses dates that cannot work, and says which would", async () => {
  const market = plantedMarket(200, 0);
  const attempt = (options) =>
    expect(forecastErrors({ market, forecasters: [spy()], windowBars, ...options })).rejects;
  await attempt({ from: market.dates[149] }).toThrow(`The first date that works is ${market.dates[150]}`);
  await attempt({ to: market.dates[20] }).toThrow(`The first date that works is ${market.dates[150]}`);
  await attempt({ from: "2031-01-01" }).toThrow(/no trading day from 2031-01-01/);
  await attempt({ windowBars: 300 }).toThrow(/300 bars.*no symbol has/);
  await attempt({ forecasters: [spy(), spy()] }).toThrow(/Two models are named "spy"/);
});
