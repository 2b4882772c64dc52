import fc from "fast-check";
import { expect, test } from "vitest";
import { periodReturns, rollingMoments } from "../../src/analytics/curve-statistics.js";
import { findDrawdowns } from "../../src/analytics/drawdowns.js";
import { performanceOf, simpleReturns } from "../../src/analytics/metrics.js";
import { deviation, mean } from "../../src/math/statistics.js";

const curves = fc
  .array(fc.integer({ min: 1, max: 30 }), { minLength: 2, maxLength: 60 })
  .map((levels) => Float64Array.from(levels));

test("drawdowns come deepest first, and the last may not have recovered", () => {
  expect(findDrawdowns(Float64Array.of(100, 75, 100, 128, 96, 64, 120))).toEqual([
    { peak: 3, trough: 5, recovery: undefined, depth: -0.5, bars: 3 },
    { peak: 0, trough: 1, recovery: 2, depth: -0.25, bars: 2 },
  ]);
  expect(findDrawdowns(Float64Array.of(1, 1, 2))).toEqual([]);
});

test("the deepest drawdown is that of the metrics", () => {
  fc.assert(
    fc.property(curves, (levels) => {
      const [worst] = findDrawdowns(levels);
      const { maxDrawdown, maxDrawdownBars } = performanceOf(levels, new Float64Array(levels.length), 252);
      expect(worst?.depth ?? 0).toBe(maxDrawdown);
      expect(worst ? (worst.recovery ?? levels.length - 1) - worst.peak : 0).toBe(maxDrawdownBars);
    }),
  );
});

test("a period's return counts from the close before it, up to where the curve ends", () => {
  const dates = ["2019-12-31", "2020-01-02", "2020-01-31", "2020-02-03", "2020-02-04", "2020-03-02"];
  expect([...periodReturns(dates, Float64Array.of(100, 90, 150, 75), 7)]).toEqual([
    ["2020-01", 0.5],
    ["2020-02", -0.5],
  ]);
});

test("rolling moments are those of each window, and none comes before the first is full", () => {
  fc.assert(
    fc.property(curves, fc.integer({ min: 2, max: 10 }), (levels, bars) => {
      const returns = simpleReturns(levels);
      const { means, deviations } = rollingMoments(returns, bars);
      for (const day of levels.keys()) {
        if (day < bars) expect([means[day], deviations[day]]).toEqual([Number.NaN, Number.NaN]);
        else {
          expect(means[day]).toBeCloseTo(mean(returns.subarray(day - bars, day)), 9);
          expect(deviations[day]).toBeCloseTo(deviation(returns.subarray(day - bars, day)), 5);
        }
      }
    }),
  );
});
