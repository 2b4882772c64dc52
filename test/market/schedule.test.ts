import { expect, test } from "vitest";
import { formatDay, parseDay, weekday } from "../../src/data/day.js";
import { dueDays } from "../../src/market/schedule.js";

function listDue(schedule, from, to, isOpen = (day) => weekday(day) < 5) {
  const all = Array.from({ length: parseDay(to) - parseDay(from) + 1 }, (_, i) => parseDay(from) + i);
  const days = Int32Array.from(all.filter(isOpen));
  const isDue = dueDays(schedule, days, 0);
  return [...days].filter((_, index) => index > 0 && isDue(index)).map(formatDay);
}

test.each([
  ["week-end", "2021-01-04", "2021-01-21", ["2021-01-08", "2021-01-15"]],
  ["week-end", "2021-01-04", "2021-01-15", ["2021-01-08", "2021-01-15"]],
  ["month-end", "2021-01-04", "2021-03-30", ["2021-01-29", "2021-02-26"]],
  ["month-end", "2021-01-04", "2021-02-26", ["2021-01-29", "2021-02-26"]],
  ["quarter-end", "2021-01-04", "2021-08-31", ["2021-03-31", "2021-06-30"]],
  ["year-end", "2021-06-01", "2022-12-30", ["2021-12-31", "2022-12-30"]],
  ["yearly", "2021-06-01", "2023-02-01", ["2022-01-03", "2023-01-02"]],
])("%s from %s to %s", (schedule, from, to, expected) => {
  expect(listDue(schedule, from, to)).toEqual(expected);
});

test("a holiday moves a period's end, and a market that never shuts ends it on its last date", () => {
  const isOpen = (day) => weekday(day) < 5 && formatDay(day) !== "2021-05-31";
  expect(listDue("month-end", "2021-05-03", "2021-06-04", isOpen)).toEqual(["2021-05-28"]);
  expect(listDue("month-end", "2021-01-04", "2021-02-26", () => true)).toEqual(["2021-01-31"]);
});
