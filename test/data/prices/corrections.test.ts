import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadMarket } from "../../../src/data/load-market.js";
import { backtest, compare, EqualWeight, orders } from "../../../src/index.js";
import { folderWith } from "../../support/files.js";
import { FREE, strategyWith } from "../../support/runs.js";
import { csvOf, eventsOf, load, randomBars, scaledFrom, totalReturn } from "../support.js";

const bars = randomBars();
const TRUE_RETURN = bars[119].close / bars[0].close - 1;
const CLOSES = { date: "date", close: "close" };
const returnOf = async (files, options) => totalReturn((await load(files, options)).securities[0]);
const only = (at, value) => (_, bar) => (bar === at ? value : 0);

/** The return once the row that the refusal prints has been put in actions.csv. */
async function returnOnceSettled(files) {
  const { message } = await load(files).then(
    () => new Error("It loaded."),
    (error) => error,
  );
  expect(message).toMatch(/A\.csv, line \d+: .*actions\.csv/);
  const [, header, row] = /header "(.*)", is "(.*)"/.exec(message);
  return returnOf({ ...files, "actions.csv": `${header}\n${row}\n` });
}

describe("an unadjusted split stops the load, and the printed row settles it", () => {
  test.each([1.25, 1.5, 2, 3, 7, 20, 1 / 2, 1 / 12, 1 / 30])("of %d", async (split) => {
    const traded = scaledFrom(bars, 60, 1 / split);
    expect(await returnOnceSettled({ "A.csv": csvOf(traded) })).toBeCloseTo(TRUE_RETURN, 4);
    expect(await returnOnceSettled({ "A.csv": csvOf(traded, CLOSES) })).toBeCloseTo(TRUE_RETURN, 4);
  });

  test.each([1, 60, 119])("on bar %i, when the stock also fell by 5%%", async (bar) => {
    const files = { "A.csv": csvOf(scaledFrom(bars, bar, 0.95 / 5)) };
    expect(await returnOnceSettled(files)).toBeCloseTo((1 + TRUE_RETURN) * 0.95 - 1, 4);
  });
});

describe("a real crash loads", () => {
  const halved = scaledFrom(bars, 60, 0.5);
  const onTheDay = (change) => halved.map((bar, at) => (at === 60 ? { ...bar, ...change(bar) } : bar));
  test.each([
    ["with a burst of trading", { "A.csv": csvOf(onTheDay(({ volume }) => ({ volume: volume * 10 }))) }],
    ["with a wide bar", { "A.csv": csvOf(onTheDay(({ high }) => ({ high: high * 1.3 }))) }],
    [
      "with company",
      Object.fromEntries(
        [0.5, 0.8, 0.85, 0.9].map((fall, at) => [
          `${"ABCD"[at]}.csv`,
          csvOf(scaledFrom(randomBars(120, at), 60, fall), CLOSES),
        ]),
      ),
    ],
    [
      "with a split of 1",
      { "A.csv": csvOf(halved), "actions.csv": `date,symbol,split\n${bars[60].date},A,1\n` },
    ],
  ])("%s", async (_, files) => expect(await returnOf(files)).toBeCloseTo((1 + TRUE_RETURN) / 2 - 1, 4));
});

test.each([
  ["a dividend with no fall", bars, { dividend: only(60, 10) }],
  ["a stated split of the wrong ratio", scaledFrom(bars, 60, 1 / 4), { split: only(60, 2) }],
  ["a split stated upside down", scaledFrom(bars, 60, 1 / 4), { split: only(60, 0.25) }],
  ["a split stated on the wrong day", scaledFrom(bars, 60, 1 / 4), { split: only(63, 4) }],
])("%s stops the load until it is settled", async (_, rows, columns) => {
  expect(await returnOnceSettled({ "A.csv": csvOf(rows, { ...CLOSES, ...columns }) })).toBeCloseTo(
    TRUE_RETURN,
    4,
  );
});

test("a last line that is cut anywhere stops the load", async () => {
  const text = csvOf(bars, { date: "date", close: ({ close }) => close.toFixed(4) });
  for (let cut = 2; cut < text.length - text.lastIndexOf("\n", text.length - 2) - 1; cut++) {
    await expect(load({ "A.csv": text.slice(0, -cut) }), text.slice(-20, -cut)).rejects.toThrow(/line 121/);
  }
  expect(await returnOf({ "A.csv": text.trimEnd() })).toBeCloseTo(TRUE_RETURN, 5);
});

test("a small stated split is not applied to closes that allow for it", async () => {
  const flat = bars.map(({ date }) => ({ date, close: 100 }));
  expect(await returnOf({ "A.csv": csvOf(flat, { ...CLOSES, split: only(60, 1.1) }) })).toBe(0);
});

test("stated dividends beat an Adj Close that counts capital gains twice", async () => {
  const fund = bars
    .slice(0, 6)
    .map(({ date }, at) => ({ date, close: at < 3 ? 100 : 92, adjusted: at < 3 ? 86 : 92 }));
  const columns = { ...CLOSES, "Adj Close": "adjusted", Dividends: only(3, 8), "Capital Gains": only(3, 6) };
  expect(await returnOf({ "A.csv": csvOf(fund, columns) })).toBeCloseTo(0, 9);
});

test("newer rows with more digits do not change how older ones are read", async () => {
  const cheap = scaledFrom(randomBars(200), 0, 0.1);
  const file = (rows) =>
    csvOf(rows, {
      date: "date",
      close: ({ close }, at) => close.toFixed(at < 150 ? 2 : 6),
      "Adj Close": ({ close }, at) => (close * (at < 80 ? 0.98 : 1)).toFixed(6),
    });
  const [older, all] = await Promise.all(
    [cheap.slice(0, 150), cheap].map((rows) => load({ "A.csv": file(rows) })),
  );
  expect(all.securities[0].actions.map(({ bar }) => bar)).toEqual([80]);
  expect(eventsOf(all.securities[0])).toEqual(eventsOf(older.securities[0]));
});

test("rows with an open, high, low and volume of 0 are halted days", async () => {
  const rows = bars.map((bar, at) => (at === 5 ? { ...bar, open: 0, high: 0, low: 0, volume: 0 } : bar));
  expect((await load({ "A.csv": csvOf(rows) })).dates).toEqual(bars.toSpliced(5, 1).map(({ date }) => date));
});

describe("akshare's subtracted dividends", () => {
  const less = (name) => (bar, at) => bar[name] - (at < 60 ? 30 : 25);
  const columns = {
    日期: "date",
    开盘: less("open"),
    收盘: less("close"),
    最高: less("high"),
    最低: less("low"),
    成交量: ({ volume }) => volume / 100,
  };
  const traded = scaledFrom(bars, 60, 1 - 5 / bars[59].close);

  test("are undone from the value traded", async () => {
    const value = ({ open, high, low, close, volume }) => (volume * (open + high + low + close)) / 4;
    expect(await returnOf({ "600000.csv": csvOf(traded, { ...columns, 成交额: value }) })).toBeCloseTo(
      TRUE_RETURN,
      3,
    );
  });

  test("stop the load without it", () =>
    expect(load({ "600000.csv": csvOf(traded, columns) })).rejects.toThrow(/Export them with/));
});

describe("lists beside the prices", () => {
  const paid = bars[59].close * 0.03;
  const prices = csvOf(scaledFrom(scaledFrom(bars, 60, 0.97), 90, 0.5));
  const [exDate, splitDate] = [bars[60].date, bars[90].date];
  test.each([
    [
      {
        "dividends.csv": `symbol,ex_date,amount\nA,${exDate},${paid}`,
        "splits.csv": `date,ticker,ratio\n${splitDate},a,2:1`,
      },
    ],
    [
      {
        "A_dividends.csv": `Date,Dividends\n${exDate},${paid}`,
        "splits/A.csv": `Date,Stock Splits\n${splitDate},2`,
      },
    ],
    [{ "actions.csv": `date,symbol,split,dividend\n${exDate},A,,${paid}\n${splitDate},A,2,` }],
  ])("%# count once", async (files) =>
    expect(await returnOf({ "prices/A.csv": prices, ...files })).toBeCloseTo(TRUE_RETURN, 4),
  );

  test("may not pay in another currency", async () => {
    const files = {
      "A.csv": csvOf(bars),
      "credence.json": '{"currency":"GBP"}',
      "dividends.csv": `date,symbol,amount,currency\n${exDate},A,1,USD`,
    };
    await expect(load(files)).rejects.toThrow(/is in USD, and the prices are in GBP/);
  });
});

describe("prices that end early", () => {
  const Equal = strategyWith({ portfolio: new EqualWeight(), rebalance: 10_000 });
  const flat = (count) => csvOf(bars.slice(0, count), { date: "date", close: () => 100 });

  test("are a delisting that the notes name, with the return that actions.csv gives", async () => {
    const files = { "A.csv": flat(120), "B.csv": flat(50) };
    const inferred = await backtest(Equal, { market: await load(files), ...FREE });
    expect(inferred.notes).toEqual([expect.stringMatching(`delisted.*B on ${bars[49].date}`)]);
    const actions = `date,symbol,delisting_return\n${bars[49].date},B,-0.3`;
    const stated = await backtest(Equal, {
      market: await load({ ...files, "actions.csv": actions }),
      ...FREE,
    });
    expect([inferred.equity.at(-1), stated.equity.at(-1), stated.notes]).toEqual([1e6, 850_000, []]);
  });

  test("are named only by a run that goes past their end", async () => {
    const market = await load({
      "A.csv": flat(120),
      "B.csv": flat(50),
      "C.csv": flat(80),
      "D.csv": flat(118),
    });
    const named = async (lastBar) => {
      const options = { market, ...FREE, to: bars[lastBar].date };
      const { notes } = await backtest(Equal, options);
      expect((await compare(Equal, { ...options, baselines: false })).notes).toEqual(notes);
      return notes.join().match(/[A-D](?= on )/g);
    };
    expect(await named(49)).toBeNull();
    expect(await named(50)).toEqual(["B"]);
    expect(await named(110)).toEqual(["B", "C"]);
    expect(await named(119)).toEqual(["B", "C", "D"]);
  });

  test.each([[{}], [{ "UNUSED.csv": csvOf(randomBars(200), CLOSES) }]])(
    "by a day are late, and keep their share",
    async (more) => {
      const market = await load({ "A.csv": flat(120), "B.csv": flat(119), ...more });
      const { positions } = await orders(Equal, { market, symbols: ["A", "B"], cash: 1000 });
      expect(positions.map(({ target }) => target)).toEqual([0.5, 0.5]);
    },
  );
});

test("the corrections beside a lone file are read", async () => {
  const folder = folderWith({
    "A.csv": csvOf(scaledFrom(bars, 60, 0.5)),
    "actions.csv": `date,symbol,split\n${bars[60].date},A,2`,
  });
  expect(totalReturn((await loadMarket(join(folder, "A.csv"))).securities[0])).toBeCloseTo(TRUE_RETURN, 4);
});
