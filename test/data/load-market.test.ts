import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatDay, parseDay } from "../../src/data/day.js";
import { loadMarket } from "../../src/data/load-market.js";
import { folderWith } from "../support/files.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { load } from "./support.js";

describe("a folder saved another way gives the same market", () => {
  const day = (date) => new Date(`2024-01-${date}`);
  const tables = {
    "A.csv": [
      ["Date", "Open", "Close", "Adj Close", "Volume"],
      [day("11"), 1200.5, 1210.25, 1200.25, 15000],
      [day("12"), 1199.125, 1201, 1201, 2500],
      [day("16"), 1202, 1190.75, 1190.75, 1234567],
    ],
    "securities.csv": [
      ["date", "symbol", "sector", "market_cap"],
      [day("02"), "A", "Food, Drink", 422400000000],
      [day("15"), "A", "Energy", 1234.5],
    ],
    "membership.csv": [
      ["symbol", "start", "end"],
      ["A", day("03"), day("25")],
      ["B", day("04"), ""],
    ],
  };
  const local = (locale, options) => (value) => value.toLocaleString(locale, { timeZone: "UTC", ...options });
  const save = ({
    separator = ",",
    end = "\n",
    top = "",
    foot = "",
    number = String,
    heading = String,
    order = (cells) => cells,
    date = (value) => value.toISOString().slice(0, 10),
  }) => {
    const cell = (value, row) => {
      const text =
        value instanceof Date
          ? date(value)
          : typeof value === "number"
            ? number(value)
            : row === 0
              ? heading(value)
              : value;
      return text.includes(separator) ? `"${text}"` : text;
    };
    const write = (rows) =>
      rows.map((cells, row) => order(cells.map((value) => cell(value, row))).join(separator)).join(end);
    return Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, top + write(rows) + foot]));
  };

  test.each([
    [
      "German",
      { separator: ";", number: local("de-DE"), date: local("de-DE", { dateStyle: "short" }), end: "\r\n" },
    ],
    ["French", { separator: "\t", number: local("fr-FR"), date: local("fr-FR", { dateStyle: "short" }) }],
    ["American", { number: local("en-US"), date: local("en-US", { dateStyle: "short" }), top: "\ufeff" }],
    ["months by name", { date: local("en-US", { dateStyle: "full" }), separator: "|" }],
    ["serial dates", { date: (value) => String(value / 86_400_000 + 25_569) }],
    ["old Mac", { end: "\r" }],
    [
      "titles and empty rows",
      { top: "My data, January\nDate,2024-02-01\n\n", end: "\n,,\n\n", foot: "\n,,\n" },
    ],
    [
      "capitals, reordered",
      { heading: (text) => ` ${text.toUpperCase()} `, order: (cells) => cells.toReversed() },
    ],
  ])("%s", async (_, style) =>
    expect(await load(save(style))).toEqual({
      ...(await load(save({}))),
      folder: expect.any(String),
      notes: [expect.stringMatching(/with no prices: B\.$/)],
    }),
  );

  test("which has the right values", async () => {
    const { securities, membership } = await load(save({}));
    expect(securities[0].actions[0].dividend).toBeCloseTo(10, 9);
    expect(securities[0].snapshots[0]).toEqual({
      symbol: "A",
      day: parseDay("2024-01-02"),
      sector: "Food, Drink",
      marketCap: 4.224e11,
    });
    expect(membership[1]).toEqual({ symbol: "B", start: parseDay("2024-01-04"), end: Infinity });
  });
});

const bar = "date,close\n2024-01-02,1\n";

test("symbols stay what they are", async () => {
  const names = ["000001", "600519", "BRK.B", "NA", "^GSPC", "__proto__", "constructor"];
  const files = Object.fromEntries(names.map((name) => [`prices/${encodeURIComponent(name)}.csv`, bar]));
  const securities = `symbol,sector\n${names.map((name) => `${name},Of ${name}`).join("\n")}`;
  const market = await load({ ...files, "securities.csv": securities });
  expect(market.securities.map(({ snapshots }) => snapshots[0].sector)).toEqual(
    names.map((name) => `Of ${name}`),
  );
});

test("a symbol is never a path", async () => {
  const folder = folderWith({ "secret.csv": bar, "data/prices/A.csv": bar });
  await expect(loadMarket(join(folder, "data"), { symbols: ["../../secret"] })).rejects.toThrow(
    /secret, which is not in/,
  );
});

test("bars of different exchanges align by date", async () => {
  const market = await load({
    "NY.csv": "date,close\n2024-07-03 00:00:00-04:00,1\n2024-07-05 00:00:00-04:00,1",
    "TOKYO.csv":
      "date,close\n2024-07-03 00:00:00+09:00,1\n2024-07-04 00:00:00+09:00,1\n2024-07-05 00:00:00+09:00,1",
  });
  expect(market.dates).toEqual(["2024-07-03", "2024-07-04", "2024-07-05"]);
  expect([...market.securities[0].barAt]).toEqual([0, 0, 1]);
});

test("caps take their heading's unit and their mark as estimates", async () => {
  const securities = "date,ticker,Market Cap ($M),estimated\n2024-01-02,a,1.5,true\nSource: a vendor";
  const { snapshots } = (await load({ "A.csv": bar, "securities.csv": securities })).securities[0];
  expect(snapshots).toMatchObject([{ marketCap: 1.5e6, estimated: true }]);
});

test.each([
  [{ "AAPL.csv": bar }, { symbols: ["aapl"] }, /aapl, which is not in .* Did you mean AAPL/],
  [{ "AAPL.csv": bar }, { symbol: "AAPL" }, /no option "symbol"/],
  [{ "AAPL.csv": bar }, { timeZone: "Mars" }, /time zone "Mars" is unknown/],
  [{ "notes.md": "" }, {}, /has no prices/],
  [{ "prices/A.csv": bar, "prices/A.txt": bar }, {}, /A has prices in both/],
  [
    { "A.csv": bar, "securities.csv": "symbol,market_cap\nA,5" },
    {},
    /line 2: the market cap of A has no date/,
  ],
  [{ "A.csv": bar, "membership.csv": "symbol,start,end\nA,2024-01-02,2020-01-02" }, {}, /before the start/],
])("%j with %j is refused", (files, options, message) =>
  expect(load(files, options)).rejects.toThrow(message),
);

test("a missing path is named", () =>
  expect(loadMarket("no/such")).rejects.toThrow("no file or folder no/such"));

test("threads give what one thread gives, and the first error", async () => {
  const note = "x".repeat(5000);
  const rows = (base) =>
    Array.from({ length: 600 }, (_, at) => `${formatDay(at)},${base + at},${note}`).join("\n");
  const files = Object.fromEntries(
    [..."ABCDEFGH"].map((name, at) => [`${name}.csv`, `date,close,note\n${rows(9 + at)}`]),
  );
  const { securities } = await load(files);
  expect(securities.map(({ close }) => close[599])).toEqual([608, 609, 610, 611, 612, 613, 614, 615]);
  expect(securities[7]).toEqual((await load({ "H.csv": files["H.csv"] })).securities[0]);
  await expect(load({ ...files, "G2.csv": "", "H2.csv": "" })).rejects.toThrow(/G2.csv is empty/);
});

describeWithData("real folders", () => {
  test("rounding in TSLA's file pays nothing, and Apple pays each quarter", async () => {
    const { securities, series, notes } = await loadMarket(dataPath("five-stocks"), {
      symbols: ["AAPL", "TSLA"],
    });
    expect(securities.map(({ actions }) => actions.length)).toEqual([40, 0]);
    expect(series.filter(({ factors }) => factors).map(({ name }) => name)).toEqual(["SPY"]);
    expect(notes).toEqual([]);
  });

  test("StockNet's tweets all find their symbol", async () => {
    const { securities } = await loadMarket(dataPath("stocknet"), { cache: false });
    expect(securities).toHaveLength(88);
    expect(securities.reduce((sum, { posts }) => sum + (posts?.times.length ?? 0), 0)).toBe(119_641);
  });
});
