import { expect, test, vi } from "vitest";
import { loadMarket, loadYahoo } from "../../../src/index.js";
import { folderWith } from "../../support/files.js";
import { fakeYahoo, weekdays } from "./fake-yahoo.js";
import { contentsOf, fetchAll, rowsOf } from "./support.js";

const month = (close, from = "2020-01-02") => weekdays(from, "2020-01-31", () => close);
const rate = (close, from) => ({ closes: month(close, from), volume: 0 });
const stocks = {
  N: { closes: month(10) },
  "L.L": { closes: month(500), currency: "GBp" },
  SPY: { closes: month(100) },
  "GBPUSD=X": rate(1.25),
  "USDGBP=X": { ...rate(0.8), currency: "GBP" },
};
const symbols = ["N", "L.L"];
const firstCloses = ({ securities }) => securities.map(({ close }) => close[0]);

test("a fetch writes each currency and gets the rates that a run needs, and again changes nothing", async () => {
  const { out, outcomes } = await fetchAll(stocks, { symbols });
  expect(outcomes.map(({ symbol, status }) => `${symbol} ${status}`)).toEqual([
    "N added",
    "L.L added",
    "GBPUSD=X added",
  ]);
  expect(rowsOf(out, "securities.csv").map(({ currency }) => currency)).toEqual(["GBP", "USD"]);
  expect(firstCloses(await loadMarket(out))).toEqual([6.25, 10]);
  expect(firstCloses(await loadMarket(out, { currency: "GBP" }))).toEqual([5, 8]);
  const before = contentsOf(out);
  expect((await fetchAll(stocks, { out, symbols: [] })).outcomes.map(({ status }) => status)).toEqual(
    Array(3).fill("unchanged"),
  );
  expect(contentsOf(out)).toEqual(before);
});

test("the currency may be chosen, and a benchmark is converted too", async () => {
  vi.stubEnv("CREDENCE_CACHE", folderWith());
  const options = { symbols, series: ["SPY"], currency: "gbp" };
  const fetched = await loadMarket((await fetchAll(stocks, options)).out);
  for (const market of [fetched, await loadYahoo({ ...options, fetch: fakeYahoo(stocks) })]) {
    expect([...firstCloses(market), market.series[0].values[0]]).toEqual([5, 8, 80]);
  }
});

test("prices before Yahoo's first rate are left out, with a note", async () => {
  const { outcomes } = await fetchAll({ ...stocks, "GBPUSD=X": rate(1.25, "2020-01-15") }, { symbols });
  expect(outcomes[1]).toMatchObject({
    from: "2020-01-15",
    notes: expect.arrayContaining([expect.stringMatching(/rates start on/)]),
  });
});

test("a folder of the first release gains its currencies, and needs no copy", async () => {
  const out = folderWith({
    "securities.csv": "date,symbol,sector,market_cap,estimated\n2020-01-02,N,Energy,5,false\n",
  });
  const { notes } = await fetchAll(stocks, { out, symbols });
  expect([notes, rowsOf(out, "securities.csv")[1]]).toMatchObject([[], { market_cap: 5, currency: "USD" }]);
});
