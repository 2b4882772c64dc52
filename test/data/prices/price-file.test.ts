import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { formatDay } from "../../../src/data/day.js";
import { loadMarket } from "../../../src/data/load-market.js";
import { fixture } from "../../support/files.js";
import { dataPath, describeWithData } from "../../support/needs.js";
import { eventsOf, load, securityOf } from "../support.js";

const closesOf = ({ securities }) =>
  Object.fromEntries(securities.map(({ symbol, close }) => [symbol, [...close]]));

describe("layouts", () => {
  test.each([
    ["wide", "date,LOW,OPEN,Remarks\n2024-01-02,1,3,checked\n2024-01-03,1.5,4,"],
    ["wide, from pandas", ",LOW,OPEN\n2024-01-02,1,3\n2024-01-03,1.5,4"],
    [
      "long, in no order",
      "Ticker,Date,Close\nOPEN,2024-01-03,4\nLOW,2024-01-02,1\nOPEN,2024-01-02,3\nlow,2024-01-03,1.5",
    ],
    [
      "yfinance",
      "Price,Close,Close,Volume,Volume\nTicker,LOW,OPEN,LOW,OPEN\nDate,,,,\n2024-01-02,1,3,9,9\n2024-01-03,1.5,4,9,9",
    ],
    [
      "yfinance by ticker",
      "Ticker,LOW,LOW,OPEN,OPEN\nPrice,Close,Volume,Close,Volume\nDate,,,,\n2024-01-02,1,9,3,9\n2024-01-03,1.5,9,4,9",
    ],
  ])("%s", async (_, text) => {
    expect(closesOf(await load({ "prices.csv": text }))).toEqual({ LOW: [1, 1.5], OPEN: [3, 4] });
  });

  test.each([
    ["indexed", ["A"]],
    ["zoned", ["A"]],
    ["long", ["000001", "NA"]],
    ["twoLevels", ["AAA", "BBB"]],
    ["tokyo", ["A"]],
    ["byTicker", ["AAA", "BBB"]],
    ["polars", ["A"]],
    ["polarsRiyadh", ["A"]],
  ])("Parquet, %s", async (name, symbols) => {
    const market = await load({ "A.parquet": Buffer.from(fixture("parquet")[name], "base64") });
    expect(market.symbols).toEqual(symbols);
    expect(market.dates).toEqual(["2024-03-08", "2024-03-11", "2024-03-12"]);
    expect([...market.securities[0].close, ...market.securities[0].volume]).toEqual([
      10.25, 10.5, 10.3, 100, 200, 300,
    ]);
  });

  test("a row of units is not one of tickers", async () => {
    expect((await securityOf("date,open,close\n,USD,USD\n2024-01-02,1,2")).symbol).toBe("A");
  });

  test("blank cells are filled from the bar, and a blank close is no bar", async () => {
    const { open, volume, days } = await securityOf(
      "date,open,close,volume\n2024-01-02,1,2,5\n2024-01-03,null,null,null\n2024-01-04,,3,",
    );
    expect([[...open], [...volume], days.length]).toEqual([[1, 3], [5, 0], 2]);
  });

  test("Unix times need the exchange's zone where UTC has another date", async () => {
    const text = "time,close\n1584313200,1\n1584399600,1.1";
    await expect(securityOf(text)).rejects.toThrow(/line 2.*Sunday in UTC.*--time-zone/);
    expect(formatDay((await securityOf(text, { timeZone: "Australia/Sydney" })).days[0])).toBe("2020-03-16");
  });
});

describe("faults stop the load", () => {
  test.each([
    ["date,close\n2024-01-02,1\n2024-01-03,0", /A.csv, line 3: A has a close of 0/],
    ["date,open,close\n2024-01-02,-1,1", /line 2: A has an open of -1/],
    [
      "date,close\n2024-01-02,1\n2024-01-02,1.1",
      /line 3.*second row for 2024-01-02, after line 2, with different/,
    ],
    ["date,close\n2024-01-02 10:00,1\n2024-01-02 11:00,1.1", /intraday/],
    ["2024.01.02,10:00,1,1,1,1,9\n2024.01.02,11:00,1,2,1,2,9", /intraday/],
    ["date,close\n2024-01-02,512\n2024-01-03,5.2", /line 3.*100x jump/],
    ["date,close,dividend\n2024-01-02,5,0\n2024-01-03,5,12", /line 3: A has a dividend of 12/],
    ["date,close,volume\n2024-01-02,512,9\n2024-01-03,51", /line 3: the file stops in the middle/],
    ["date,close\n2024-01-02,1\nsoon,2", /line 3: date is "soon"/],
    ["date,open,high,low\n2024-01-02,1,1,1", /no column for the close/],
    ["open,close\n1,2", /no column for the date/],
  ])("%j", (text, message) => expect(securityOf(text)).rejects.toThrow(message));

  test("but not in a symbol that was left out", async () => {
    const market = await load({ "prices.csv": "date,A,B\n2024-01-02,1,-1" }, { symbols: ["A"] });
    expect(market.symbols).toEqual(["A"]);
  });

  test("but a repeated row does not", async () => {
    const { close } = await securityOf("date,close\n2024-01-02,100\n2024-01-02,100\n2024-01-03,99");
    expect([...close]).toEqual([100, 99]);
  });
});

test("a damaged file gives sound bars or a clear error", async () => {
  const clean = [
    "Date,Symbol,Open,Close,Adj Close,Volume,Dividend,Split",
    ...["2024-01-02,A,99,100,24.5,10,0,1", "2024-01-03,A,98,98,24.5,10,2,1", "2024-01-04,A,25,26,26,10,0,4"],
    "2024-01-04,B,5,6,6,10,,",
  ].join("\n");
  const piece = fc.constantFrom(...',;"\n\r\t-.09e/: \0é', "", "1e308", "1e-320", "null", "Close");
  const edits = fc.array(fc.noBias(fc.tuple(fc.nat(clean.length), fc.nat(3), piece)), {
    minLength: 1,
    maxLength: 4,
  });
  let loaded = 0;
  const property = fc.asyncProperty(edits, async (changes) => {
    const text = changes.reduce((so, [at, cut, put]) => so.slice(0, at) + put + so.slice(at + cut), clean);
    const market = await load({ "prices.csv": text }).catch(
      (error) => expect(error).toBeInstanceOf(InputError) && undefined,
    );
    for (const { days, open = [], close, factors } of market?.securities ?? []) {
      expect([...open, ...close, ...factors].every((value) => value > 0 && value < Infinity)).toBe(true);
      expect(days.every((day, bar) => bar === 0 || day > days[bar - 1])).toBe(true);
      loaded++;
    }
  });
  await fc.assert(property, { numRuns: 600 });
  expect(loaded).toBeGreaterThan(50);
});

describeWithData("vendors' files", () => {
  const read = (name) => loadMarket(dataPath("price-formats", `${name}.csv`), { cache: false });

  test.each([
    ["akshare-601888", "2018-01-02", 43.05, 6_798_600, []],
    ["alphavantage-daily_adjusted_AAPL", "2023-02-07", 154.65, 83_322_551, [0.23]],
    ["investing-AAPL", "2024-10-07", 221.69, 39_510_000, []],
    ["investing-SP500", "2023-01-06", 3895.08, undefined, []],
    ["metatrader4-EURUSD1440", "2017-05-01", 1.08985, 61_703, []],
    ["nasdaq-HistoricalQuotes-AAPL", "2019-12-03", 259.45, 29_377_270, []],
    ["stooq-aapl_us_d", "2020-03-12", 60.9411, 426_143_545, []],
    ["tiingo-AAPL", "2015-05-27", 132.045, 45_833_246, [0.52]],
    ["tradingview-SPX-1D", "2021-09-14", 4443.06, 1_990_000_000, []],
    ["tushare-600519", "2023-10-09", 1777, 2_976_268, [19.11]],
    ["yahoo-download-AAPL", "2020-08-03", 108.9375, 308_151_200, [0.205]],
    ["yfinance-multiheader-AAPL", "2015-01-02", 27.3325, 212_818_400, [0.118]],
    ["yfinance-two-row-header-AAPL", "2015-01-02", 24.2886, 212_818_400, []],
  ])("%s", async (name, first, close, volume, dividends) => {
    const { dates, securities } = await read(name);
    const [security] = securities;
    expect([dates[0], dates.length, securities.length]).toEqual([first, 60, 1]);
    expect(security.close[0]).toBeCloseTo(close, 4);
    expect(security.volume && Math.round(security.volume[0])).toBe(volume);
    expect(security.open.every((open, bar) => open >= security.low[bar] && open <= security.high[bar])).toBe(
      true,
    );
    expect(eventsOf(security).map(([, , cash]) => cash)).toEqual(
      dividends.map((cash) => expect.closeTo(cash, 2)),
    );
  });

  test("a wide file's symbol starts at its listing", async () => {
    const { securities } = await read("wide-close-only");
    expect(securities).toHaveLength(20);
    expect(formatDay(securities.find(({ symbol }) => symbol === "BABA").days[0])).toBe("2014-09-19");
  });

  test("akshare's subtractive adjustment is undone", async () => {
    expect((await read("akshare-601888")).notes).toEqual([expect.stringMatching(/restored from the value/)]);
  });
});

test("files that share symbols are one table, whose dates settle each other's order", async () => {
  const market = await load({
    "1.csv": "date,symbol,close\n02/01/2020,A,10\n03/01/2020,A,11\n03/01/2020,B,5\n",
    "2.csv": "date,symbol,close\n13/01/2020,A,12\n13/01/2020,B,6\n14/01/2020,B,6\n",
  });
  expect(market.dates).toEqual(["2020-01-02", "2020-01-03", "2020-01-13", "2020-01-14"]);
  expect(market.securities.map(({ close }) => [...close])).toEqual([
    [10, 11, 12],
    [5, 6, 6],
  ]);
});
