import { describe, expect, test } from "vitest";
import { formatDay } from "../../../src/data/day.js";
import { csvOf, load, randomBars } from "../support.js";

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

describe("a monthly series among daily rows is seen as late as in a file of its own", () => {
  const days = randomBars(130);
  const month = ({ date }) => Number(date.slice(5, 7));
  test.each([
    ["between blanks", (row, at) => (at === 0 || month(row) !== month(days[at - 1]) ? 100 + month(row) : "")],
    ["filled forward", (row) => 100 + month(row)],
  ])("%s", async (_, CPI) => {
    const [daily, monthly] = await seriesOf(csvOf(days, { date: "date", VIX: "close", CPI }));
    expect([daily, monthly].map(({ knownOn }) => formatDay(knownOn[0]))).toEqual([
      "2021-01-05",
      "2021-03-17",
    ]);
  });
});

test.each(["published", "publication_date", "filing_date", "Release Date"])(
  "%s dates publication",
  async (name) => {
    const series = await seriesOf(`date,CPI,${name}\n2024-01-01,1,2024-04-13\n2024-02-01,2,2024-05-12`);
    expect(series.map(({ knownOn }) => formatDay(knownOn[0]))).toEqual(["2024-04-13"]);
  },
);

test("a second column of dates that is not understood stops the load", () =>
  expect(seriesOf("date,CPI,stand\n2024-01-01,1,2024-04-13\n2024-02-01,2,2024-05-12")).rejects.toThrow(
    '--columns "available=stand"',
  ));

test("Kenneth French's layout gives a series for each factor, in percent a day", async () => {
  const series = await seriesOf(
    "This file was created by a program using the CRSP database.\n\n,Mkt-RF,SMB,HML,RF\n" +
      "20210104,   -1.41,    0.22,    0.58,   0.020\n20210105,    0.86,    1.23,    0.48,   0.020\n\nCopyright 2021\n",
  );
  expect(series.map(({ name, values, period }) => [name, values[0], period])).toEqual([
    ["Mkt-RF", -1.41, "day"],
    ["SMB", 0.22, "day"],
    ["HML", 0.58, "day"],
    ["RF", 0.02, "day"],
  ]);
});
