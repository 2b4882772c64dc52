import { expect, test } from "vitest";
import { formatDay } from "../../../src/data/day.js";
import { load } from "../support.js";

const seriesOf = async (text, name = "X") =>
  (await load({ "A.csv": "date,close\n2024-01-02,1", [`series/${name}.csv`]: text })).series;

test.each([
  ["daily", "date,X\n2024-01-05,1\n2024-01-08,2", "2024-01-06"],
  ["weekly", "date,X\n2024-01-05,1\n2024-01-12,2", "2024-02-19"],
  ["monthly, dated by its start", "date,X\n2024-01-01,1\n2024-02-01,2", "2024-03-16"],
  ["monthly, dated by its end", "date,X\n2024-01-31,1\n2024-02-29,2", "2024-03-16"],
  ["quarterly", "date,X\n2024Q1,1\n2024Q2,2", "2024-05-15"],
  ["yearly", "date,X\n2023-01-01,1\n2024-01-01,2", "2024-02-14"],
  [
    "with a date of release",
    "date,value,available\n2024-01-01,1,2024-02-13\n2024-02-01,2,2024-03-12",
    "2024-02-13",
  ],
])("a series that is %s", async (_, text, known) => {
  const [series] = await seriesOf(text);
  expect([series.name, formatDay(series.knownOn[0]), ...series.values]).toEqual(["X", known, 1, 2]);
});

test("blanks carry forward in order of date, and yields stay in percent", async () => {
  const [{ name, values }] = await seriesOf(
    "DATE,V\n2024-01-05,4.5%\n2024-01-04,.\n2024-01-03,-0.2\n2024-01-02,",
    "%5EIRX",
  );
  expect([name, ...values]).toEqual(["^IRX", -0.2, -0.2, 4.5]);
});

test("a fund's series is a total return, and an index may reach zero", async () => {
  const [fund] = await seriesOf("Date,Close,Adj Close\n2024-01-02,100,98\n2024-01-03,98,98");
  expect(fund.values[1] * fund.factors[1]).toBeCloseTo(100, 9);
  const [rate] = await seriesOf(
    "date,symbol,close,dividend,split\n2024-01-02,^IRX,0.01,0,1\n2024-01-03,^IRX,-0.03,0,1",
  );
  expect([rate.factors, ...rate.values]).toEqual([undefined, 0.01, -0.03]);
});

test("several columns are several series", async () => {
  expect((await seriesOf("date,DGS2,DGS10\n2024-01-02,4,5")).map(({ name }) => name)).toEqual([
    "DGS2",
    "DGS10",
  ]);
});

test("a fund's price may not reach zero", async () => {
  await expect(seriesOf("Date,Close,Adj Close\n2024-01-02,100,98\n2024-01-03,0,0")).rejects.toThrow(
    /line 3: X has a close of 0/,
  );
});
