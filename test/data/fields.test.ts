import { expect, test } from "vitest";
import { formatDay, parseDay, weekdaysFrom } from "../../src/data/day.js";
import { marketHash } from "../../src/data/market-hash.js";
import { loadMarket, marketFromArrays, Signal, SignalAlpha } from "../../src/index.js";
import { History } from "../../src/market/history.js";
import { checkAlphaContract } from "../../src/testing.js";
import { folderWith } from "../support/files.js";

const DATES = Array.from(weekdaysFrom(parseDay("2020-01-01"), 520), formatDay);
const PRICES = `date,A,BRK.B\n${DATES.map((date, day) => `${date},${10 + (day % 3)},${20 + (day % 5)}\n`).join("")}`;

const load = (files) =>
  loadMarket(
    folderWith({
      "prices.csv": PRICES,
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`fields/${name}.csv`, text])),
    }),
    { cache: false },
  );
const on = (market, date) => new History(market, market.dates.indexOf(date));

/** The dates on which a field of A changes, as a signal and `history.field` both see it. */
function listChanges(market, name, options) {
  const last = on(market, market.dates.at(-1));
  const signal = Signal.field(name, options);
  const values = market.dates.map((_, day) => last.ago(market.dates.length - 1 - day).read(signal, "A"));
  const backwards = market.dates.map((_, ago) => last.ago(ago).field(name, "A", options));
  expect(backwards.reverse()).toEqual(values);
  const changes = market.dates.map((date, day) => [date, values[day]]);
  return Object.fromEntries(
    changes.filter(([, value], day) => !Object.is(value, values[day - 1] ?? Number.NaN)),
  );
}

const STATEMENTS = `symbol,period_end,published,time,income,sales
A,2020-06-30,2020-07-24,pre-market,-2,
A,2020-03-31,2020-04-21,post-market,1,10
A,2020-03-31,2020-05-05,post-market,1.5,
A,2020-03-31,2020-08-04,post-market,1.7,11
brk-b,2020-03-31,2020-05-02,pre-market,7,70
`;

test("a value is seen after the day of its publication, and a restatement displaces no newer period", async () => {
  const market = await load({ statements: STATEMENTS });
  expect(listChanges(market, "income")).toEqual({ "2020-04-22": 1, "2020-05-06": 1.5, "2020-07-27": -2 });
  expect(listChanges(market, "income", { periodsAgo: 1 })).toEqual({ "2020-07-27": 1.5, "2020-08-05": 1.7 });
  expect(listChanges(market, "income", { sumPeriods: 2 })["2020-07-27"]).toBe(-0.5);
  expect([...on(market, "2020-08-04").field("income", "A", 5)]).toEqual([1.5, -2]);
  expect(on(market, "2020-05-04").field("Statements.Income", "BRK.B")).toBe(7);
});

test("a blank is not filled from an older period, unless its column is a slower field", async () => {
  const sales = listChanges(await load({ statements: STATEMENTS }), "sales");
  expect(sales).toEqual({ "2020-04-22": 10, "2020-07-27": Number.NaN });
  const rows = DATES.slice(0, 70).map((date, day) => `A,${date},${day},${date.endsWith("-31") ? day : ""}\n`);
  const market = await load({ mixed: `symbol,date,daily,monthly\n${rows.join("")}` });
  expect(on(market, "2020-01-03").field("daily", "A")).toBe(1);
  expect(Object.values(listChanges(market, "monthly"))).toEqual([22, 64]);
  expect(Object.keys(listChanges(market, "monthly"))[0]).toBe("2020-03-16");
});

test.each([
  ["a period alone", "symbol,period_end,x\nA,2020-03-31,1\nA,2020-06-30,1\n", "2020-05-15"],
  ["one period", "symbol,date,x\nA,2020-03-31,1\n", "2020-05-15"],
  ["a blank publication", "symbol,date,filed,x\nA,2020-03-31,,1\nA,2020-06-30,2020-07-01,1\n", "2020-05-15"],
  ["a publication alone", "Ticker;Filing Date;X\nA;31.03.2020;1,0\n", "2020-04-01"],
  ["a date beside a period", "symbol,date,period_end,x\nA,2020-04-20,2020-03-31,1\n", "2020-04-21"],
  ["a time after the close", "symbol,published,x\nA,2020-04-20 17:30,True\n", "2020-04-21"],
  ["daily rows from pandas", ",date,symbol,x\n0,2020-04-20,A,1\n1,2020-04-21,A,1\n", "2020-04-21"],
  ["a wide table", ",A,BRK.B\n2020-04-20,1,2\n2020-04-21,1,3\n", "2020-04-21"],
])("with %s", async (_, x, date) => {
  expect(listChanges(await load({ x }), "x")).toEqual({ [date]: 1 });
});

test("a monthly field that was filled forward is not seen the next day", async () => {
  const rows = DATES.slice(0, 120).map((date) => `A,${date},${Number(date.slice(5, 7))}\n`);
  const market = await load({ x: `symbol,date,x\n${rows.join("")}` });
  expect(Object.entries(listChanges(market, "x"))[0]).toEqual(["2020-03-16", 1]);
  expect(market.notes.join()).toMatch(/45 days after/);
});

test("a regular field goes stale after it stops", async () => {
  const market = await load({
    x: `symbol,date,x\n${DATES.slice(0, 23)
      .map((date) => `A,${date},1\n`)
      .join("")}`,
  });
  expect(listChanges(market, "x")).toEqual({ "2020-01-02": 1, "2020-03-05": Number.NaN });
  expect(listChanges(market, "x", { maxAgeDays: 3 })).toEqual({ "2020-01-02": 1, "2020-02-04": Number.NaN });
  expect(listChanges(market, "x", { maxAgeDays: Infinity })).toEqual({ "2020-01-02": 1 });
});

test("a name that two files share needs its file's", async () => {
  const market = await load({ annual: STATEMENTS, quarterly: STATEMENTS.replace(",-2,", ",-3,") });
  const history = on(market, "2020-08-04");
  expect([history.field("annual.income", "A"), history.field("quarterly.income", "A")]).toEqual([-2, -3]);
  expect(() => history.field("income", "A")).toThrow('Write "annual.income" or "quarterly.income"');
  expect(() => history.field("time", "A")).toThrow(/no field "time". Its fields are: annual.income/);
  expect(marketHash(market)).not.toBe(marketHash(await load({ annual: STATEMENTS, quarterly: STATEMENTS })));
});

test.each([
  ["symbol,date,x\nA,2020-03-31,1\nA,2020-03-31,2\n", /line 3: A has other values for 2020-03-31 on line 2/],
  ["symbol,date,x\nA,2020-03-30,1\nA,2020-03-31,1o\n", /line 3: x is "1o"/],
  ["symbol,date,x\nA,,1\nA,2020-03-31,1\n", /line 2: the row has no date/],
  ["symbol,x\nA,1\n", /no column of dates/],
  ["date,x\n2020-03-31,1\n", /move it to the folder "series"/],
  ["symbol,date,seen,x\nA,2020-03-31,2020-04-30,1\n", /second column of dates/],
])("a faulty file is refused: %j", (x, message) => expect(load({ x })).rejects.toThrow(message));

test("arrays take fields, and an alpha on one keeps the contract", async () => {
  const eps = [{ date: "2019-12-31", published: "2020-01-02", value: 3 }];
  const small = marketFromArrays({ A: { close: [1, 1, 1, 1], fields: { eps, score: [1, Number.NaN, 2] } } });
  expect(listChanges(small, "eps")).toEqual({ "2020-01-03": 3 });
  expect(listChanges(small, "score")).toEqual({ "2020-01-02": 1, "2020-01-06": 2 });
  const symbol = (seed) => ({
    close: DATES.map(() => 5),
    fields: { x: DATES.map((_, day) => Math.sin(seed * day)) },
  });
  const market = marketFromArrays({ A: symbol(1), B: symbol(2), C: symbol(3) });
  await checkAlphaContract(() => new SignalAlpha("x", Signal.field("x").sma(3)), { market });
});
