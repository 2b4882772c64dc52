import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { latestBar } from "../../../src/data/market.js";
import { backtest, FixedWeights, loadMarket } from "../../../src/index.js";
import { fixture, folderWith } from "../../support/files.js";
import { dataPath, describeWithData } from "../../support/needs.js";
import { FREE, strategyWith } from "../../support/runs.js";
import { load } from "../support.js";

const daily = (heading, ...rows) =>
  `date,${heading}\n${rows.map((row, at) => `2024-01-0${at + 2},${row}\n`).join("")}`;
const FOLDER = {
  "prices/L.csv": daily("open,close,dividend", "500,500,0", "500,490,10", "490,490,0"),
  "prices/N.csv": daily("close", 10, 10, 10),
  "securities.csv": "date,symbol,market_cap,currency\n2024-01-03,L,1000,GBp\n2024-01-03,N,7,USD\n",
};
const CABLE = { "series/GBPUSD.csv": daily("rate", 1.25, 1.28, 1.6) };
const near = (...values) => values.map((value) => expect.closeTo(value, 9));

test.each([
  ["a pair", CABLE],
  ["Yahoo's inverse", { "series/GBP=X.csv": daily("close", 0.8, 0.78125, 0.625) }],
  ["a table of pairs", { "series/fx.csv": daily("EUR/GBP,EUR/USD", "0.8,1", "1,1.28", "0.5,0.8") }],
  ["the ECB's table", { "series/eurofxref-hist.csv": daily("GBP,USD", "0.8,1", "1,1.28", "0.5,0.8") }],
])("prices and dividends in pence, and caps in pounds, become dollars by %s", async (_, rates) => {
  const { securities, notes } = await load({ ...FOLDER, ...rates }, { currency: "usd" });
  const [{ open, close, actions, snapshots }, other] = securities;
  expect([...open, ...close]).toEqual(near(6.25, 6.4, 7.84, 6.25, 6.272, 7.84));
  expect([actions[0].dividend, snapshots[0].marketCap]).toEqual(near(0.128, 1280));
  expect([...other.close, other.snapshots[0].marketCap]).toEqual([10, 10, 10, 7]);
  expect(notes).toEqual(["Amounts in GBP, GBp are converted to USD at each day's rate."]);
});

test("a holding earns its currency's move, and credence.json can name the currency", async () => {
  const market = await load({ ...FOLDER, ...CABLE, "credence.json": '{ "currency": "USD" }' });
  const Hold = strategyWith({ portfolio: new FixedWeights({ L: 1 }), rebalance: 100 });
  const { equity } = await backtest(Hold, { market, cash: 625, fractional: true, ...FREE });
  expect(equity.at(-1)).toBeCloseTo((625 / 6.4) * 7.84, 6);
});

test("a price file may state its currency, and a benchmark is converted by its row", async () => {
  const files = {
    "prices.csv": daily("symbol,close,currency", "N,10,USD", "N,10,USD", "N,10,USD"),
    "series/FUND.csv": daily("value", 100, 100, 100),
    "series/VIX.csv": daily("value", 20, 20, 20),
    "securities.csv": "symbol,currency\nFUND,USD\n",
  };
  const { securities, series, notes } = await load({ ...files, ...CABLE }, { currency: "GBP" });
  expect([securities[0].close[2], series[0].values[2], series[2].values[2]]).toEqual(near(6.25, 62.5, 20));
  expect(notes).toEqual([expect.stringMatching(/stay as they are: VIX\.$/)]);
});

test.each([
  ["no currency to convert to", CABLE, undefined, /in GBP \(L\), USD \(N\).*--currency/],
  ["no rate", {}, "USD", /L is in GBp, and there is no daily rate from GBP to USD/],
  [
    "rates that start late",
    { "series/GBPUSD.csv": daily("rate", "", 1.2, 1.2) },
    "USD",
    /no rate for 2024-01-02/,
  ],
  [
    "rates that ended",
    { "series/GBPUSD.csv": "date,rate\n2023-12-01,1.2\n2023-12-04,1.2\n" },
    "USD",
    /no rate for 2024-01-02/,
  ],
  [
    "monthly rates",
    { "series/GBPUSD.csv": "date,rate\n2024-01-01,1.2\n2024-02-01,1.2\n" },
    "USD",
    /no daily rate/,
  ],
  [
    "a name for a code",
    { "securities.csv": "symbol,currency\nL,pence\n" },
    "USD",
    /line 2: currency is "pence"/,
  ],
  [
    "a dividend in pounds beside pence",
    { ...CABLE, "dividends.csv": "date,symbol,amount,currency\n2024-01-03,L,0.1,GBP\n" },
    "USD",
    /is in GBP, and the prices are in GBp/,
  ],
])("%s stops the load", (_, files, currency, message) =>
  expect(load({ ...FOLDER, ...files }, { currency })).rejects.toThrow(message),
);

test("the symbols of one currency need no rates", async () => {
  expect([...(await load(FOLDER, { symbols: ["N"] })).securities[0].close]).toEqual([10, 10, 10]);
});

describeWithData("London in pence, Frankfurt and Tokyo", () => {
  test("have the dollar prices and total returns that pandas gives, over three sets of holidays", async () => {
    const folder = folderWith();
    const rows = Object.entries({ london: "GBp", frankfurt: "EUR", tokyo: "JPY" }).flatMap(
      ([place, currency]) => {
        cpSync(dataPath("world", place, "prices"), join(folder, "prices"), { recursive: true });
        return readdirSync(dataPath("world", place, "prices")).map(
          (name) => `${name.replace(".csv.gz", "")},${currency}`,
        );
      },
    );
    writeFileSync(join(folder, "securities.csv"), ["symbol,currency", ...rows].join("\n"));
    cpSync(dataPath("world/ecb-per-euro.csv.gz"), join(folder, "series/ecb-per-euro.csv.gz"));
    const { dates, securities } = await loadMarket(folder, { currency: "USD", cache: false });
    const indices = [...dates.keys()].filter((at) => dates[at] >= "2016-01-04" && dates[at] <= "2020-12-30");
    const { days, meanCloses, totalReturns } = fixture("currencies");
    expect([indices.length, securities.length]).toEqual([days, 11]);
    for (const security of securities) {
      const { symbol, close, factors } = security;
      const bars = indices.map((at) => latestBar(security, at));
      const [first, last] = [bars[0], bars.at(-1)].map((bar) => close[bar] * factors[bar]);
      expect(bars.reduce((sum, bar) => sum + close[bar], 0) / days / meanCloses[symbol]).toBeCloseTo(1, 12);
      // Adj Close reinvests a dividend at the rate of the day before, and we pay it at that of its ex-date.
      expect(last / first / (1 + totalReturns[symbol]), symbol).toBeCloseTo(1, 2.5);
    }
  });
});
