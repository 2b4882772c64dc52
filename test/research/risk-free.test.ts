import { expect, test } from "vitest";
import { formatDay } from "../../src/data/day.js";
import { backtest } from "../../src/index.js";
import { daysBetween, isWeekday, marketOn } from "../support/calendars.js";
import { scripted, strategyWith } from "../support/runs.js";

const span = (from, to) => daysBetween(from, to, isWeekday);
const daily = span("2020-12-01", "2021-12-31");
const monthly = daysBetween("2020-01-01", "2021-12-01", (day) => formatDay(day).endsWith("-01"));

/** The annual rate that cash earns in 2021. */
async function earned(days, value, more, options) {
  const market = marketOn(
    { X: [span("2021-01-04", "2021-12-31"), () => 100] },
    { RF: [days, () => value, more] },
  );
  const result = await backtest(strategyWith({ portfolio: scripted({}) }), {
    market,
    riskFree: "RF",
    ...options,
  });
  return result.metrics.annualReturn;
}

test.each([
  ["percent", daily, 5.04],
  ["percent, by month", monthly, 5.04],
  ["percent, ending two months early", span("2020-12-01", "2021-10-29"), 5.04],
  [
    "a list of changes",
    ["2009-03-05", "2016-08-04", "2017-11-02", "2018-08-02", "2020-03-11"].flatMap((date) =>
      span(date, date),
    ),
    5.04,
  ],
  ["percent a day, by its source", daily, 0.02, { period: "day" }],
  ["percent a month, by its source", monthly, 0.42, { period: "month" }],
  ["fractions, by the option", daily, 0.0504, {}, { riskFreeUnit: "fraction" }],
  ["percent a day, by the option", daily, 0.02, {}, { riskFreeUnit: "daily-percent" }],
])("a rate in %s is read", async (_, days, value, more = {}, options = {}) => {
  expect(await earned(days, value, more, options)).toBeCloseTo(0.0504, 9);
});

test.each([
  ["ended years before", span("2005-12-01", "2005-12-28"), 6.1, /On 2021-01-04.*that of 2005-12-28/],
  ["ends early in the run", span("2020-12-01", "2021-03-31"), 5, /On 2021-07-13.*that of 2021-03-31/],
  [
    "has a hole",
    [...span("2005-01-03", "2005-12-28"), ...span("2023-01-02", "2023-12-28")],
    5,
    /that of 2005-12-28/,
  ],
  ["may be in fractions", daily, 0.05, /never above 0.05.*--risk-free-unit/],
  ["may be in percent a month", monthly, 0.42, /never above 0.42.*--risk-free-unit/],
  ["is in basis points", daily, 504, /504% a year/],
  ["is a price", daily, 91.5, /Check that it is a rate/],
])("a rate that %s stops the run", async (_, days, value, message) => {
  await expect(earned(days, value)).rejects.toThrow(message);
});

test("rates near zero are read once the unit is given", async () => {
  expect(await earned(daily, 0.05, {}, { riskFreeUnit: "percent" })).toBeCloseTo(0.0005, 9);
});
