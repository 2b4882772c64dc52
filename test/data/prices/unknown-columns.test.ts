import { writeXlsx } from "hucre/xlsx";
import { describe, expect, test } from "vitest";
import { parseDay } from "../../../src/data/day.js";
import { readData } from "../../../src/data/read-data.js";
import { folderWith } from "../../support/files.js";
import { csvOf, load, randomBars, scaledFrom, totalReturn } from "../support.js";

const bars = randomBars(60);
const FIELDS = ["open", "high", "low", "close", "volume"];
const firstBar = (security) => FIELDS.map((name) => security[name]?.[0]);
const FIRST = FIELDS.map((name) => expect.closeTo(bars[0][name], 3));
const under = (headings, fields) =>
  csvOf(
    bars,
    Object.fromEntries(headings.split(",").map((heading, at) => [heading, ["date", ...fields][at]])),
  );
const change = ({ close }, at) => close / (bars[at - 1]?.close ?? close) - 1;

/** Loads a file, with the `--columns` that its refusal prints. */
async function loadAsAdvised(text) {
  const { message } = await load({ "A.csv": text }).then(
    () => new Error("It loaded."),
    (error) => error,
  );
  expect(message).toMatch(/A\.csv .*--columns/);
  const pairs = /--columns "(.*?)"/.exec(message)[1].split(",");
  return load({ "A.csv": text }, { columns: Object.fromEntries(pairs.map((pair) => pair.split("="))) });
}

test.each([
  ["Data,Último,Abertura,Máxima,Mínima,Vol.,Var%", ["close", "open", "high", "low", "volume", change]],
  ["日付,終値,始値,高値,安値,出来高", ["close", "open", "high", "low", "volume"]],
  ["Date,Open Price,High Price,Low Price,Close Price,No.of Shares", FIELDS],
  ["Date,Open,High,Low,Close,Total Trade Quantity", FIELDS],
  ["date,open,high,low,close,Volume ABC,Volume USDT", [...FIELDS, ({ volume, close }) => volume * close]],
])("%s is known", async (headings, fields) => {
  expect((await load({ "A.csv": under(headings, fields) })).securities.map(firstBar)).toEqual([FIRST]);
});

test.each([
  [
    "Turkish",
    under("Tarih,Şimdi,Açılış,Yüksek,Düşük,Hac.,Fark", ["close", "open", "high", "low", "volume", change]),
  ],
  ["in capitals", under("DATE,OP,HI,LO,CL,QTY", FIELDS)],
  ["of an unknown volume", under("date,open,high,low,close,Stück", FIELDS)],
  [
    "absent, with the close first",
    under("a,b,c,d,e,f", ["close", "open", "high", "low", "volume"]).replace(/.*\n/, ""),
  ],
])("a header that is %s stops the load, and the printed flag reads it", async (_, text) => {
  expect((await loadAsAdvised(text)).securities.map(firstBar)).toEqual([FIRST]);
});

test("a price beside a volume is not two symbols", async () => {
  const { securities } = await loadAsAdvised(under("date,PRC,VOL", ["close", "volume"]));
  expect(securities.map(firstBar)).toEqual([[undefined, undefined, undefined, ...FIRST.slice(3)]]);
});

test("symbols that keep their order are not bars", async () => {
  const [a, b, c] = [1, 2, 3].map((seed) => randomBars(60, seed));
  const text = csvOf(bars, {
    date: "date",
    Alpha: (_, at) => a[at].close * 1.3,
    Beta: (_, at) => b[at].close,
    Gamma: (_, at) => c[at].close * 0.7,
  });
  expect((await load({ "prices.csv": text })).symbols).toEqual(["Alpha", "Beta", "Gamma"]);
});

test("a column of adjustment factors is used, or stops the load", async () => {
  const file = (heading) =>
    csvOf(scaledFrom(bars, 30, 0.5), {
      date: "date",
      close: "close",
      [heading]: (_, at) => (at < 30 ? 1 : 2),
    });
  const expected = expect.closeTo(bars[59].close / bars[0].close - 1, 4);
  expect(totalReturn((await load({ "A.csv": file("adj_factor") })).securities[0])).toEqual(expected);
  expect(totalReturn((await loadAsAdvised(file("factor"))).securities[0])).toEqual(expected);
});

test.each([
  [
    "Tushare's mainland",
    { ts_code: () => "600519.SH", trade_date: "date", close: "close", vol: ({ volume }) => volume / 100 },
  ],
  ["Tushare's Hong Kong", { ts_code: () => "00700.HK", trade_date: "date", close: "close", vol: "volume" }],
  [
    "akshare's Hong Kong",
    {
      日期: "date",
      开盘: "open",
      收盘: "close",
      最高: "high",
      最低: "low",
      成交量: "volume",
      成交额: ({ volume, close }) => volume * close,
    },
  ],
  [
    "EODHD's",
    {
      Date: "date",
      Close: ({ close }, at) => close * (at < 30 ? 4 : 1),
      Adjusted_close: "close",
      Volume: ({ volume }) => volume * 4,
    },
  ],
])("%s volumes are in shares as traded", async (_, columns) => {
  expect((await load({ "A.csv": csvOf(bars, columns) })).securities[0].volume[0]).toBe(bars[0].volume);
});

describe("the same market comes from", () => {
  const rows = ["AAA", "BBB"].flatMap((symbol) => bars.slice(0, 5).map((bar) => ({ symbol, ...bar })));
  const byDay = (columns) =>
    Object.fromEntries(
      bars.slice(0, 5).map(({ date }) => [
        `cm${date}.csv`,
        csvOf(
          rows.filter((row) => row.date === date),
          columns,
        ),
      ]),
    );
  const own = Object.fromEntries(FIELDS.map((name) => [name, name]));
  const workbook = () =>
    writeXlsx({
      sheets: [
        {
          name: "S",
          rows: [
            ["Prices"],
            ["symbol", "date", ...FIELDS],
            ...rows.map((row) => [
              row.symbol,
              new Date(row.date),
              ...FIELDS.map((name) => Number(row[name].toFixed(4))),
            ]),
          ],
        },
      ],
    });

  test.each([
    [
      "a column of stock names",
      () => ({ "a.csv": csvOf(rows, { "Stock Name": "symbol", Date: "date", ...own }) }),
    ],
    ["a file a day", () => byDay()],
    ["a file a day, dated by its name", () => byDay({ symbol: "symbol", ...own })],
    ["a workbook", async () => ({ "prices.xlsx": await workbook() })],
  ])("%s", async (_, files) => {
    expect((await load(await files())).securities).toEqual((await load({ "a.csv": csvOf(rows) })).securities);
  });
});

test("a spreadsheet's 1 is 000001, and a symbol with no prices is reported", async () => {
  const { membership, notes } = await load({
    "000001.csv": csvOf(bars),
    "membership.csv": "symbol,start,end\n1,2021-01-04,\nGONE,,\n",
  });
  expect(membership[0]).toEqual({ symbol: "000001", start: parseDay("2021-01-04"), end: Infinity });
  expect(notes).toEqual([expect.stringMatching(/membership.csv names 1 symbol with no prices: GONE/)]);
});

test.each([
  [{ "membership.xls": "" }, /cannot be read/],
  [{ "memberships.csv": "" }, /Name it membership.csv/],
  [{ "prices/old/B.csv": "" }, /is a folder/],
  [{ "securities.csv": "symbol,sector\nA.SH,Energy" }, /names A.SH, but the prices have A/],
])("%j would be lost, and stops the load", (files, message) =>
  expect(load({ "prices/A.csv": csvOf(bars), ...files })).rejects.toThrow(message),
);

test("every file and column that was not used is listed", async () => {
  const folder = folderWith({
    "prices/A.csv": under("date,close,memo", ["close", () => "x"]),
    "extra/a.csv": "",
    "securities.csv": "symbol,sector,isin\nA,Energy,X",
  });
  const { unused } = await readData(folder, { cache: false });
  expect(unused.map(({ file, columns }) => [file.slice(folder.length + 1), columns])).toEqual([
    ["extra", undefined],
    ["prices/A.csv", ["memo"]],
    ["securities.csv", ["isin"]],
  ]);
});

test("headlines in Windows-1252 need their encoding, and are dated in New York", async () => {
  const posts = Buffer.from(
    'Headline,Time\n$A\x92s profit doubles," 7:51  PM ET Tue, 12 January 2021"\n,\n',
    "latin1",
  );
  const files = { "A.csv": csvOf(bars), "posts.csv": posts };
  await expect(load(files)).rejects.toThrow(/posts.csv is not UTF-8.*--encoding/);
  const { texts, knownOn } = (await load(files, { encoding: "windows-1252" })).securities[0].posts;
  expect([...texts, ...knownOn]).toEqual(["$A’s profit doubles", parseDay("2021-01-13")]);
});
