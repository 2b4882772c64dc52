import { expect, test } from "vitest";
import { luckiestSharpe, probabilisticSharpe } from "../../../src/analytics/significance/deflated-sharpe.js";
import { computeMoments } from "../../../src/analytics/significance/moments.js";
import { measureOverfitting } from "../../../src/analytics/significance/overfitting.js";
import { marketFromArrays, Random, sweep } from "../../../src/index.js";
import { fixture } from "../../support/files.js";
import { FREE } from "../../support/runs.js";
import { randomCloses } from "../../support/searches.js";

test("gives the worked example of Bailey and López de Prado (2014)", () => {
  const hurdle = luckiestSharpe(100, Math.sqrt(0.5 / 250));
  expect(hurdle).toBeCloseTo(0.1132, 4);
  expect(probabilisticSharpe(2.5 / Math.sqrt(250), hurdle, 1250, { skewness: -3, kurtosis: 10 })).toBeCloseTo(
    0.9004,
    4,
  );
});

test("agrees with a brute-force computation in scipy", () => {
  const { returns, sharpes, ...expected } = fixture("overfitting");
  const trials = returns.map((run, i) => ({
    sharpe: sharpes[i],
    moments: computeMoments(Float64Array.from(run), 160),
  }));
  const overfitting = measureOverfitting(trials, 160, 252);
  for (const name of ["luckySharpe", "deflatedSharpe", "probability"])
    expect(overfitting[name]).toBeCloseTo(expected[name], 10);
});

const everyTry = { try: Array.from({ length: 200 }, (_, i) => i) };

/** Holds three symbols at random each month. Try 0 holds S0 alone. */
const guessing = ({ try: attempt }) => ({
  portfolio: {
    targets: ({ slice }) => {
      const picks = new Random(attempt, slice.date).shuffle(slice.symbols.slice(1)).slice(0, 3);
      return new Map(attempt === 0 ? [["S0", 1]] : picks.map((symbol) => [symbol, 1 / 3]));
    },
  },
});

test.each([1, 2, 3])(
  "the best of 200 runs without skill is flagged, even in rising market %i",
  async (seed) => {
    const market = marketFromArrays(randomCloses(12, 1000, seed));
    const { overfitting } = await sweep(guessing, { market, grid: everyTry, baselines: false, ...FREE });
    expect(overfitting).toMatchObject({ overfit: true, words: expect.stringContaining("likely overfit") });
  },
);

test("one run with skill among 200 is not flagged", async () => {
  const closes = randomCloses(12, 1000);
  closes.S0 = closes.S0.map((close, day) => close * 1.003 ** day);
  const { runs, overfitting } = await sweep(guessing, {
    market: marketFromArrays(closes),
    grid: everyTry,
    baselines: false,
  });
  expect(runs[0].parameters).toEqual({ try: 0 });
  expect(overfitting.overfit).toBe(false);
  expect(overfitting.deflatedSharpe).toBeGreaterThan(0.99);
});
