import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadMarket } from "../../../src/data/load-market.js";
import { toFileName } from "../../../src/data/yahoo/file-name.js";
import { folderWith } from "../../support/files.js";
import { seconds, weekdays } from "./fake-yahoo.js";
import { contentsOf, fetchAll, rowsOf, setClock } from "./support.js";

const plain = { closes: weekdays("2020-01-06", "2020-01-10") };

describe("prices", () => {
  const splitter = {
    closes: {
      "2020-01-06": 400.1,
      "2020-01-07": 399,
      "2020-01-08": 99.7,
      "2020-01-09": 100,
      "2020-01-10": 33.4,
    },
    splits: { "2020-01-08": 4, "2020-01-10": 3 },
    dividends: { "2020-01-07": 1.2, "2020-01-08": 0.3 },
  };

  test("prices, volumes and dividends are as traded, even with a split after the last date", async () => {
    const { out } = await fetchAll({ A: splitter }, { to: "2020-01-09" });
    expect(
      rowsOf(out, "prices/A.csv").map((row) => [row.close, row.volume, row.dividend, row.split]),
    ).toEqual([
      [400.1, 1000, 0, 0],
      [399, 1000, 1.2, 0],
      [99.7, 1000, 0.3, 4],
      [100, 1000, 0, 0],
    ]);
  });

  test("the loaded folder counts each split and dividend once", async () => {
    const { out } = await fetchAll({ A: splitter });
    const [{ factors }] = (await loadMarket(out)).securities;
    expect(factors.at(-1)).toBeCloseTo(12 / (1 - 1.2 / 400.1) / (1 - 1.2 / 399), 10);
  });

  test("empty rows are dropped and counted, and their actions move to the next bar", async () => {
    const closes = { "2020-01-06": 100, "2020-01-07": null, "2020-01-08": 0, "2020-01-09": 49 };
    const stock = { closes, dividends: { "2020-01-07": 2 }, splits: { "2020-01-08": 2 } };
    const { out, outcomes } = await fetchAll({ A: stock });
    expect(outcomes[0]).toMatchObject({ bars: 2, emptyRows: 2 });
    expect(rowsOf(out, "prices/A.csv")[1]).toMatchObject({ date: "2020-01-09", dividend: 1, split: 2 });
  });

  test("dates are those of the exchange", async () => {
    const opensAt = 1584313200 - seconds("2020-03-16");
    const closes = weekdays("2020-03-13", "2020-03-18");
    const stock = { closes, opensAt, timeZone: "Australia/Sydney", currency: "AUD" };
    const { out } = await fetchAll({ "BHP.AX": stock }, { from: "2020-03-16", to: "2020-03-17" });
    expect(rowsOf(out, "prices/BHP.AX.csv").map(({ date }) => date)).toEqual(["2020-03-16", "2020-03-17"]);
  });

  test.each([
    ["2020-01-10T18:00Z", "2020-01-09"],
    ["2020-01-10T21:05Z", "2020-01-09"],
    ["2020-01-10T22:00Z", "2020-01-10"],
  ])("at %s the last finished bar is %s", async (now, last) => {
    setClock(now);
    const { outcomes } = await fetchAll({ A: { ...plain, sessionEnd: "2020-01-10T21:00Z" } });
    expect(outcomes[0]).toMatchObject({ to: last, emptyRows: 0 });
  });

  test("a split on the unfinished day is still undone", async () => {
    setClock("2020-01-10T18:00Z");
    const { out } = await fetchAll({ A: { ...splitter, sessionEnd: "2020-01-10T21:00Z" } });
    expect(rowsOf(out, "prices/A.csv").at(-1)).toMatchObject({ date: "2020-01-09", close: 100, split: 0 });
  });

  test("pence become pounds, and a currency without a rate is refused", async () => {
    const pence = { ...plain, currency: "GBp", dividends: { "2020-01-07": 5 } };
    const { out, outcomes } = await fetchAll({
      "A.L": pence,
      B: plain,
      "C.L": { ...plain, currency: "GBP" },
    });
    expect(rowsOf(out, "prices/A.L.csv")[1]).toMatchObject({ close: 1, dividend: 0.05, volume: 1000 });
    expect(outcomes.map(({ status }) => status)).toEqual(["added", "failed", "added", "failed"]);
    expect(outcomes[1].error).toMatch(/needs the exchange rate USDGBP=X/);
    expect((await fetchAll({ B: plain }, { out })).outcomes[0].error).toMatch(/USD.*GBP/);
  });

  test("a series keeps zero and negative values, and is not traded", async () => {
    const yields = { closes: { "2020-01-06": 0.5, "2020-01-07": 0, "2020-01-08": -0.105 } };
    const { out } = await fetchAll({ A: plain, "^IRX": yields }, { symbols: ["A"], series: ["^IRX"] });
    const { symbols, series } = await loadMarket(out);
    expect(symbols).toEqual(["A"]);
    expect(series.map(({ name, values }) => [name, ...values])).toEqual([["^IRX", 0.5, 0, -0.105]]);
  });
});

describe("symbols", () => {
  const odd = ["BRK.B", "^GSPC", "600519", "000001", "NA", "constructor", "__proto__", "EURUSD=X", "M&M.NS"];
  const awkward = ["../../up", "..\\up", "/root", "CON.DE", ".A", "=A1", "A%41", "A?b#c", "é", "A.CSV"];

  test("odd ones stay what they are, inside the folder", async () => {
    const parent = folderWith();
    const all = [...odd, ...awkward];
    const stocks = Object.fromEntries(all.map((symbol) => [symbol, { ...plain, sector: "Energy" }]));
    const out = join(parent, "deep", "data");
    await fetchAll(stocks, { out, series: all });
    const { outcomes } = await fetchAll(stocks, { out, symbols: [] });
    expect(new Set(outcomes.map(({ status }) => status))).toEqual(new Set(["unchanged"]));
    const market = await loadMarket(out);
    expect(market.symbols).toEqual(all.toSorted());
    expect(market.series.map(({ name }) => name).sort()).toEqual(all.toSorted());
    expect(market.securities.map(({ snapshots }) => snapshots.length)).toEqual(all.map(() => 1));
    expect(readdirSync(join(out, "prices"))).toHaveLength(all.length);
    expect(Object.keys(contentsOf(parent)).filter((file) => !file.startsWith(join("deep", "data")))).toEqual(
      [],
    );
  });

  test("file names decode to the symbol, and differ even where case is ignored", () => {
    fc.assert(
      fc.property(fc.string({ minLength: 1, unit: fc.constantFrom(..."aAB6%1./\\:é^") }), (symbol) => {
        const name = toFileName(symbol);
        expect(decodeURIComponent(name)).toBe(symbol);
        expect(name).toMatch(/^[A-Z0-9%^][A-Z0-9%^.]*$/);
      }),
    );
    expect(["CON.DE", "NUL", "CONN"].map(toFileName)).toEqual(["%43ON.DE", "%4EUL", "CONN"]);
  });

  test("one security is not stored twice under two letter cases", async () => {
    const { outcomes } = await fetchAll({ AAPL: plain, aapl: plain });
    expect(outcomes[1].error).toMatch(/already has it as AAPL/);
  });

  test.each([
    [{ symbols: [".."] }, /must be one symbol/],
    [{ symbols: ["A,B"] }, /must be one symbol/],
    [{ symbols: ["a".repeat(300)] }, /too long/],
    [{ symbols: [] }, /Name the symbols/],
    [{ from: "2020-02-30" }, /not a date/],
    [{ from: "2021-01-01", to: "2020-01-01" }, /after the last/],
  ])("bad options are refused: %#", async (options, message) => {
    await expect(fetchAll({ A: plain }, options)).rejects.toThrow(message);
  });
});
