import { expect, test } from "vitest";
import { OverlappingSeries } from "../../../src/analytics/alphas/overlapping-mean.js";
import { judge } from "../../../src/analytics/alphas/verdict.js";
import { Random } from "../../../src/math/random.js";
import { studentBound } from "../../../src/math/student.js";

/** Daily figures that are each the mean of the next `bars` shocks, as the ICs of a signal that never changes are. */
function drawSeries(random, days, bars, shift = 0) {
  const totals = [0];
  for (let day = 0; day < days + bars; day++) totals.push(totals[day] + 0.2 * random.normal());
  const series = new OverlappingSeries(bars);
  for (let day = 0; day < days; day++) series.add(day, shift + (totals[day + bars] - totals[day]) / bars);
  return series;
}

test.each([
  [1, 500],
  [63, 500],
  [63, 1260],
])("on noise at a horizon of %d, over %d days, one verdict in twenty is significant", (bars, days) => {
  const random = new Random("noise", bars);
  const verdicts = Array.from({ length: 1000 }, () => judge(drawSeries(random, days, bars), 252));
  const share = verdicts.filter(({ isSignificant }) => isSignificant).length / verdicts.length;
  expect(Math.abs(share - 0.05)).toBeLessThan(0.02);
});

test("the years needed are those in which the mean is 1.96 errors from 0", () => {
  const { yearsNeeded } = judge(drawSeries(new Random("years"), 20_000, 1, 0.025), 252);
  expect(yearsNeeded / (((1.96 * 0.2) / 0.025) ** 2 / 252)).toBeCloseTo(1, 0);
});

test("Student's t is that of the tables", () => {
  expect([1, 2, 5, 30].map((degrees) => studentBound(0.95, degrees).toFixed(3))).toEqual([
    "12.706",
    "4.303",
    "2.571",
    "2.042",
  ]);
});
