import { backtest, loadMarket, marketFromArrays, sampleMarket } from "credence";
import { expect, test } from "vitest";
import { longestListed, runJob } from "../../strategies/forecast-replication/experiment.js";
import ForecastViews, { MODELS } from "../../strategies/forecast-replication/strategy.js";
import { formatTables } from "../../strategies/forecast-replication/tables.js";
import { dataPath, describeWithData } from "../support/needs.js";

test("the stocks are chosen on their bars before the test, whatever comes after", () => {
  const kept = Object.fromEntries(Array.from({ length: 21 }, (_, i) => [`S${i + 10}`, [1, 1, 1, 1]]));
  const dates = ["2022-05-30", "2022-05-31", "2022-06-01", "2022-06-02"];
  const market = marketFromArrays({ LATE: [Number.NaN, 1, 1, 1], ENDS: [1, 1], ...kept }, { dates });
  expect(longestListed(market)).toEqual(["ENDS", ...Object.keys(kept)]);
});

test("the control gives every stock the same view", async () => {
  const market = sampleMarket({ symbols: 3, years: 2.1 });
  const { insights } = await backtest(ForecastViews, { market, param: { model: "constant-forecast" } });
  expect(insights).toHaveLength(6);
  expect(new Set(insights.map(({ expectedReturn }) => expectedReturn)).size).toBe(1);
});

test("the tables give the mean and the range over the seeds", () => {
  const outcomes = MODELS.flatMap((model) =>
    [5, 10, 20].flatMap((holdingBars) =>
      [0, 1].map((seed) => ({
        model,
        holdingBars,
        seed,
        free: { sharpe: holdingBars + seed },
        costed: { sharpe: -1 },
      })),
    ),
  );
  const [, free, , costed] = formatTables(outcomes).split("\n\n");
  expect(free).toMatch(/\| lstm-hybrid \|.*\| 5\.50 \| 5\.00 to 6\.00 \|/);
  expect(costed).toMatch(/\| lstm-hybrid \|.*\| -1\.00 \| {2}\|/);
});

describeWithData("the experiment on the SSE 50", () => {
  test("gives the figures in the docs", async () => {
    const job = { model: "arima-forecast", holdingBars: 20, seed: 0 };
    const outcomes = await runJob(await loadMarket(dataPath("sse50")), job);
    expect(
      outcomes.map(({ model, free, costed }) => [model, free.sharpe.toFixed(2), costed.sharpe.toFixed(2)]),
    ).toEqual([
      ["arima-forecast", "1.08", "1.06"],
      ["equal-weight", "0.39", "0.38"],
      ["SSE50", "-0.34", "-0.34"],
    ]);
  });
});
