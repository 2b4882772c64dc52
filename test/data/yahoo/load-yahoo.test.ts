import { readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { cacheFolder } from "../../../src/data/cache-folder.js";
import { loadYahoo } from "../../../src/data/yahoo/load-yahoo.js";
import { folderWith } from "../../support/files.js";
import { fakeYahoo, weekdays } from "./fake-yahoo.js";
import { setClock } from "./support.js";

const long = { closes: weekdays("2012-01-02", "2020-03-31"), sector: "Energy" };
const short = { closes: weekdays("2020-01-02", "2020-03-31"), sector: "Energy" };
const stocks = { LONG: long, A: short, B: short, SPY: short, "C.L": { ...short, currency: "GBp" } };
const useEmptyCache = () => void vi.stubEnv("CREDENCE_CACHE", folderWith());

beforeEach(useEmptyCache);

test("brings 1,600 bars before the first date, and the series", async () => {
  const options = { symbols: ["LONG"], series: ["SPY"], from: "2020-01-02", to: "2020-02-28" };
  const { dates, series } = await loadYahoo({ ...options, fetch: fakeYahoo(stocks) });
  expect(dates.indexOf("2020-01-02")).toBeGreaterThanOrEqual(1600);
  expect([dates[0] > "2013", dates.at(-1), series[0].name]).toEqual([true, "2020-02-28", "SPY"]);
});

test("what else the cache holds changes nothing, and a fresh cache needs no request", async () => {
  const fetch = fakeYahoo(stocks);
  const options = { symbols: ["A"], from: "2020-03-02", to: "2020-03-20", warmUpBars: 5, fetch };
  const alone = await loadYahoo(options);
  useEmptyCache();
  await loadYahoo({ symbols: ["C.L"], fetch });
  await loadYahoo({ symbols: ["A", "B"], series: ["SPY"], fetch });
  fetch.requests.length = 0;
  expect(await loadYahoo(options)).toEqual(alone);
  expect(await loadYahoo(options)).toEqual(alone);
  expect(fetch.requests).toEqual([]);
});

test("asks again once the session has ended, or for earlier dates", async () => {
  const fetch = fakeYahoo({ A: { ...short, sessionEnd: "2020-03-31T20:00Z" } });
  const load = async (now, from) => {
    setClock(now);
    fetch.requests.length = 0;
    const { dates } = await loadYahoo({ symbols: ["A"], from, warmUpBars: 0, fetch });
    return [dates[0], dates.at(-1), fetch.requests.length > 0];
  };
  expect(await load("2020-03-31T15:00Z", "2020-03-02")).toEqual(["2020-03-02", "2020-03-30", true]);
  expect(await load("2020-03-31T19:00Z", "2020-03-02")).toEqual(["2020-03-02", "2020-03-30", false]);
  expect(await load("2020-03-31T21:00Z", "2020-03-02")).toEqual(["2020-03-02", "2020-03-31", true]);
  expect(await load("2020-04-01T09:00Z", "2020-03-02")).toEqual(["2020-03-02", "2020-03-31", false]);
  expect(await load("2020-04-01T09:00Z", "2020-02-03")).toEqual(["2020-02-03", "2020-03-31", true]);
});

test("a symbol that cannot be had stops the run, and the others stay cached", async () => {
  const fetch = fakeYahoo(stocks);
  await expect(loadYahoo({ symbols: ["NOPE", "A"], fetch })).rejects.toThrow(/^NOPE: Yahoo does not know/);
  await expect(loadYahoo({ symbols: ["A", "C.L"], fetch })).rejects.toThrow(
    /^The exchange rate GBPUSD=X: Yahoo does not/,
  );
  expect(fetch.requests.filter((url) => url.pathname.endsWith("chart/A"))).toHaveLength(1);
});

test("a cut cache file is fetched again", async () => {
  const options = { symbols: ["A"], fetch: fakeYahoo(stocks) };
  const market = await loadYahoo(options);
  writeFileSync(join(cacheFolder("yahoo"), "prices/A.json"), '{"format":1,"fr');
  expect(await loadYahoo(options)).toEqual(market);
});

test("a cut table in the cache is written again", async () => {
  const options = { symbols: ["A"], fetch: fakeYahoo(stocks) };
  const market = await loadYahoo(options);
  const folders = join(cacheFolder("yahoo"), "folders");
  truncateSync(join(folders, readdirSync(folders)[0], "prices/A.csv"), 500);
  expect(await loadYahoo(options)).toEqual(market);
});

test("a stock halted on the last date is not delisted, and one that has ended is", async () => {
  const ended = { closes: weekdays("2020-01-02", "2020-01-03") };
  const halted = { closes: { ...ended.closes, "2020-03-02": 100 } };
  const fetch = fakeYahoo({ A: short, ENDED: ended, HALTED: halted });
  const { securities } = await loadYahoo({ symbols: ["A", "ENDED", "HALTED"], to: "2020-01-15", fetch });
  expect(securities.map(({ delistedIndex }) => delistedIndex)).toEqual([10, 2, 10]);
});

test("the market says when a company could not be asked about", async () => {
  const fetch = fakeYahoo(
    stocks,
    (url) => url.pathname.includes("quoteSummary") && new Response("", { status: 500 }),
  );
  const { notes } = await loadYahoo({ symbols: ["A"], retries: 0, fetch });
  expect(notes).toContainEqual(expect.stringMatching(/^A: .*status 500/));
});
