import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadMarket } from "../../../src/data/load-market.js";
import { folderWith } from "../../support/files.js";
import { weekdays } from "./fake-yahoo.js";
import { contentsOf, fetchAll, rowsOf } from "./support.js";

const january = {
  closes: weekdays("2020-01-02", "2020-01-31"),
  dividends: { "2020-01-15": 1 },
  sector: "Energy",
  counts: { "2019-06-30": 50 },
  quote: { regularMarketPrice: 100, marketCap: 5000 },
};
const february = {
  ...january,
  closes: weekdays("2020-01-02", "2020-02-28", (date) => (date < "2020-02-10" ? 100 : 25)),
  splits: { "2020-02-10": 4 },
  dividends: { "2020-01-15": 1, "2020-02-20": 0.25 },
  quote: { regularMarketPrice: 25, marketCap: 5000 },
};

describe("a second fetch", () => {
  test("notices a new split and dividend, and gives what one fetch would", async () => {
    const { out } = await fetchAll({ A: january });
    const { outcomes } = await fetchAll({ A: february }, { out, from: "2020-02-24" });
    expect(outcomes[0]).toMatchObject({ status: "updated", newBars: 20, newSplits: 1, newDividends: 1 });
    expect(contentsOf(out)).toEqual(contentsOf((await fetchAll({ A: february })).out));
  });

  test.each([
    ["a shorter range", { A: january }, { from: "2020-01-20", to: "2020-01-22" }, "unchanged"],
    [
      "a history that Yahoo has cut",
      { A: { ...january, closes: weekdays("2020-01-20", "2020-01-24") } },
      {},
      "unchanged",
    ],
    [
      "an emptied row",
      { A: { ...january, closes: { ...january.closes, "2020-01-15": null } } },
      {},
      "unchanged",
    ],
    ["a delisted symbol", {}, { symbols: ["A"] }, "failed"],
    [
      "a split that Yahoo has applied but not listed",
      { A: { ...february, hidesSplits: true } },
      {},
      "failed",
    ],
    ["a reused ticker", { A: { closes: weekdays("2022-01-03", "2022-01-31") } }, {}, "failed"],
  ])("loses nothing to %s", async (_, stocks, options, status) => {
    const { out } = await fetchAll({ A: january });
    const before = contentsOf(out);
    expect((await fetchAll(stocks, { out, ...options })).outcomes[0].status).toBe(status);
    expect(contentsOf(out)).toEqual(before);
  });

  test("takes a corrected close, and says so", async () => {
    const { out } = await fetchAll({ A: january });
    const { outcomes } = await fetchAll(
      { A: { ...january, closes: { ...january.closes, "2020-01-31": 103 } } },
      { out },
    );
    expect(outcomes[0].notes).toEqual([expect.stringMatching(/revised 1 /)]);
    expect(rowsOf(out, "prices/A.csv").at(-1).close).toBe(103);
  });

  test("leaves no gap before the stored range", async () => {
    const { out } = await fetchAll({ A: february }, { from: "2020-02-17" });
    await fetchAll({ A: february }, { out, from: "2020-01-02", to: "2020-01-10" });
    expect(rowsOf(out, "prices/A.csv")).toEqual(
      rowsOf((await fetchAll({ A: february })).out, "prices/A.csv"),
    );
    expect(rowsOf(out, "securities.csv")[0]).toMatchObject({ date: "2020-01-02", market_cap: 5000 });
  });

  test("names the symbols left behind, and with none given updates them all", async () => {
    const { out } = await fetchAll({ A: january, B: january }, { from: "2020-01-20" });
    expect((await fetchAll({ A: february }, { out })).notes).toEqual([
      expect.stringMatching(/delisted.*: B\./),
    ]);
    const { outcomes, notes } = await fetchAll({ A: february, B: february }, { out, symbols: [] });
    expect(outcomes).toMatchObject([{ status: "unchanged" }, { status: "updated", from: "2020-01-20" }]);
    expect(notes).toEqual([]);
  });

  test("writes a deleted file again", async () => {
    const { out } = await fetchAll({ A: january });
    const before = contentsOf(out);
    rmSync(join(out, "prices/A.csv"));
    await fetchAll({ A: january }, { out });
    expect(contentsOf(out)).toEqual(before);
  });

  test("finishes an interrupted one", async () => {
    const out = folderWith();
    const onProgress = () => {
      throw new Error("interrupted");
    };
    const stocks = { A: january, B: january };
    await expect(fetchAll(stocks, { out, onProgress })).rejects.toThrow("interrupted");
    expect((await loadMarket(out)).symbols).toEqual(["A"]);
    await fetchAll(stocks, { out });
    expect(contentsOf(out)).toEqual(contentsOf((await fetchAll(stocks)).out));
  });
});

describe("the user's own files", () => {
  const own = "Date,Close\n2020-01-02,7\n2020-01-03,8\n";

  test.each([
    ["prices/A.csv", own],
    ["prices/long.csv", "date,symbol,close\n2020-01-02,A,7\n2020-01-03,A,8\n"],
  ])("%s is left alone, and its symbol is refused", async (file, text) => {
    const out = folderWith({ [file]: text });
    const { outcomes } = await fetchAll({ A: january, B: january }, { out });
    expect(outcomes).toMatchObject([{ error: expect.stringMatching(/of your own/) }, { status: "added" }]);
    expect(contentsOf(out)[file]).toBe(text);
    expect((await loadMarket(out)).symbols).toEqual(["A", "B"]);
  });

  test.each([
    ["OWN.csv", own],
    ["prices.csv", "date,symbol,close\n2020-01-02,OWN,7\n2020-01-03,OWN,8\n"],
  ])("prices in %s are not hidden", async (file, text) => {
    const out = folderWith({ [file]: text });
    await fetchAll({ A: january }, { out }).catch((error) => expect(error.message).toMatch(/prices\//));
    expect((await loadMarket(out)).symbols).toContain("OWN");
  });

  test("a series of their own is left alone", async () => {
    const out = folderWith({ "series/spy.csv": own });
    const { outcomes } = await fetchAll({ SPY: january }, { out, symbols: [], series: ["SPY"] });
    expect(outcomes[0].error).toMatch(/of your own/);
    expect(contentsOf(out)).toEqual({ "series/spy.csv": own });
  });

  test("a fetched file to which they added a column is left alone", async () => {
    const { out } = await fetchAll({ A: january });
    const path = join(out, "prices/A.csv");
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("\n", ",remark\n"));
    const before = contentsOf(out);
    expect((await fetchAll({ A: february }, { out })).outcomes[0].status).toBe("failed");
    expect(contentsOf(out)).toEqual(before);
  });

  test("their securities keep every row and column, and win over Yahoo's", async () => {
    const securities =
      "Symbol;Date;Market Cap;Sector;Remark\nA;02.01.2020;1234,5;Oil;mine\nZ;31.01.2020;9;Gas;too\n";
    const out = folderWith({ "securities.csv": securities, "credence.json": '{ "format": 1, "mine": 1 }' });
    await fetchAll({ A: january, B: january }, { out });
    const [a, b] = (await loadMarket(out)).securities;
    expect(a.snapshots).toMatchObject([{ marketCap: 1234.5, sector: "Oil" }]);
    expect(b.snapshots).toMatchObject([{ marketCap: 5000, sector: "Energy" }]);
    expect(Object.values(contentsOf(out))).toContain(securities);
    expect(JSON.parse(contentsOf(out)["credence.json"])).toMatchObject({ mine: 1, currency: "USD" });
  });

  test.each(['{ "format": 2 }', "{ cut"])("the manifest %s stops the fetch", async (manifest) => {
    const out = folderWith({ "credence.json": manifest });
    await expect(fetchAll({ A: january }, { out })).rejects.toThrow(/credence\.json/);
    expect(contentsOf(out)).toEqual({ "credence.json": manifest });
  });
});
