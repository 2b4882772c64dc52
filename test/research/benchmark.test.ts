import { expect, test } from "vitest";
import { formatDay, weekday } from "../../src/data/day.js";
import { compare, EqualWeight } from "../../src/index.js";
import { daysBetween, isWeekday, marketOn, walk } from "../support/calendars.js";
import { FREE, strategyWith } from "../support/runs.js";

const everyDay = daysBetween("2021-01-04", "2023-12-31");
const weekdays = everyDay.filter(isWeekday);
const monthEnds = everyDay.filter((day) => formatDay(day + 1).endsWith("-01"));
const path = walk("index");
/** Flat until the first fill, and over weekends. */
const price = (day) => path(Math.max(day - Math.max(weekday(day) - 4, 0), monthEnds[1]));
const moving = (day) => path(Math.max(day, monthEnds[1]));

async function against(own, theirs, level = price) {
  const market = marketOn({ X: [own, level] }, { IDX: [theirs, level] });
  const options = { market, benchmark: "IDX", baselines: false, fractional: true, riskFree: 0, ...FREE };
  return compare(strategyWith({ portfolio: new EqualWeight() }), options);
}

test.each([
  ["monthly, dated on weekends too", weekdays, monthEnds, price],
  ["weekly, dated on Sundays", weekdays, everyDay.filter((day) => weekday(day) === 6), price],
  [
    "weekly, beside a market that never shuts",
    everyDay,
    everyDay.filter((day) => weekday(day) === 6),
    moving,
  ],
  ["open on every day", weekdays, everyDay, moving],
  ["shut at weekends", everyDay, weekdays, moving],
  ["with holidays of its own", weekdays, weekdays.filter((day) => day % 17 !== 0), moving],
  ["daily, beside monthly prices", monthEnds, weekdays, price],
])("the same index has a beta of 1 against itself when it is %s", async (_, own, theirs, level) => {
  const [{ metrics }] = (await against(own, theirs, level)).portfolios;
  expect(metrics.beta).toBeCloseTo(1, 9);
  expect(metrics.trackingError).toBeCloseTo(0, 9);
});

test("a monthly benchmark's own figures are those of its months, and the notes say so", async () => {
  const { benchmark, notes } = await against(weekdays.slice(19), monthEnds);
  const [monthly] = (await against(monthEnds, monthEnds)).portfolios;
  expect(benchmark.metrics.volatility / monthly.metrics.volatility).toBeCloseTo(1, 1);
  expect(benchmark.metrics.totalReturn).toBeCloseTo(monthly.metrics.totalReturn, 9);
  expect(notes).toEqual([expect.stringMatching(/IDX has 36 of the run's 761 days/)]);
});

test("a benchmark that covers half the run has no row", async () => {
  const { benchmark, portfolios, notes } = await against(weekdays, weekdays.slice(400));
  expect([benchmark, portfolios[0].metrics.beta]).toEqual([undefined, expect.closeTo(1, 9)]);
  expect(notes[0]).toMatch(/380 of the run's 780 days, from 2022-07-18/);
});
