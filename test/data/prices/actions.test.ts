import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatDay } from "../../../src/data/day.js";
import { nameOfFile } from "../../../src/data/files/file-names.js";
import { listContents } from "../../../src/data/files/folder.js";
import { readTable } from "../../../src/data/files/read-table.js";
import { loadMarket } from "../../../src/data/load-market.js";
import { backtest, EqualWeight, Strategy } from "../../../src/index.js";
import { dataPath, describeWithData } from "../../support/needs.js";
import { eventsOf, load, securityOf, totalReturn } from "../support.js";

// A dividend of 2 on the second bar, and a 4-for-1 split on the fourth.
const traded = [100, 98, 104, 26, 27];
const splitAdjusted = [25, 24.5, 26, 26, 27];
const adjusted = [24.5, 24.5, 26, 26, 27];
const split = [1, 1, 1, 4, 1];
const dividend = [0, 2, 0, 0, 0];
const yfinance = { Dividends: [0, 0.5, 0, 0, 0], "Stock Splits": [0, 0, 0, 4, 0] };

function csv(columns) {
  const values = Object.values(columns);
  const rows = values[0].map((_, bar) => [formatDay(19_723 + bar), ...values.map((column) => column[bar])]);
  return [["date", ...Object.keys(columns)], ...rows].join("\n");
}

describe("each split and dividend counts once", () => {
  const both = [
    [1, 1, 2],
    [3, 4, 0],
  ];
  test.each([
    ["traded, with columns", { close: traded, dividend, split }, both],
    [
      "traded, with a split written as a ratio",
      { close: traded, dividend, split: ["", "", "", "4:1", ""] },
      both,
    ],
    ["traded, with Adj Close", { close: traded, "Adj Close": adjusted }, both],
    ["traded, with both", { close: traded, adjClose: adjusted, divCash: dividend, splitFactor: split }, both],
    ["traded, with Adj Close and dividends only", { close: traded, adjClose: adjusted, dividend }, both],
    [
      "traded, with an Adj Close for splits only",
      { close: traded, adjClose: splitAdjusted, dividend, split },
      both,
    ],
    ["traded, with restated closes", { close: traded, pre_close: [99, 98, 98, 26, 26] }, both],
    ["Yahoo's download", { Close: splitAdjusted, "Adj Close": adjusted }, [[1, 1, 0.5]]],
    ["yfinance's actions", { Close: splitAdjusted, "Adj Close": adjusted, ...yfinance }, [[1, 1, 0.5]]],
    ["yfinance's default", { Close: adjusted, ...yfinance }, []],
    [
      "adjusted for splits, with columns",
      { close: splitAdjusted, dividend: yfinance.Dividends, split },
      [[1, 1, 0.5]],
    ],
    [
      "adjusted, with every column",
      { close: adjusted, adj_close: adjusted, dividend: yfinance.Dividends, split },
      [],
    ],
    ["Adj Close alone", { Open: traded, "Adj Close": adjusted }, []],
  ])("%s", async (_, columns, events) => {
    const security = await securityOf(csv(columns));
    expect(eventsOf(security)).toEqual(events);
    expect(totalReturn(security)).toBeCloseTo(27 / 24.5 - 1, 9);
  });

  test.each([
    ["a split and a dividend on one day", [100, 49], [49, 49], [[1, 2, 1]]],
    ["a reverse split", [2.13, 17.5], [17.04, 17.5], [[1, 0.125, 0]]],
    ["a spin-off", [100, 71.3], [71.3, 71.3], [[1, 1, 28.7]]],
    ["a special dividend near an odd ratio", [95, 35], [35, 35], [[1, 1, 60]]],
    ["a special dividend near a whole ratio", [124, 20], [20, 20], [[1, 1, 104]]],
    ["a blip in Adj Close", [100, 100, 100, 100], [90, 91, 90, 90], []],
  ])("%s", async (_, close, adjClose, events) => {
    expect(eventsOf(await securityOf(csv({ close, adjClose })))).toEqual(events);
  });

  test("a dividend on a row without a close is paid on the next bar", async () => {
    expect(eventsOf(await securityOf(csv({ close: [100, "", 98], dividend: [0, 2, 0] })))).toEqual([
      [1, 1, 2],
    ]);
  });
});

test("rounding pays no dividends", async () => {
  const walks = fc.array(fc.double({ min: 1, max: 1.5, noNaN: true }), { minLength: 30, maxLength: 60 });
  const property = fc.asyncProperty(
    walks,
    fc.double({ min: 0.3, max: 1, noNaN: true }),
    async (walk, factor) => {
      const close = walk.map((price) => (price * 9).toFixed(2));
      const adjClose = walk.map((price) => (price * 9 * factor).toFixed(4));
      expect((await securityOf(csv({ close, adjClose }))).actions).toEqual([]);
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test("a traded file and an adjusted file give the same curve", async () => {
  class Hold extends Strategy {
    portfolio = new EqualWeight();
    rebalance = "daily";
  }
  const curve = async (columns) => {
    const market = await load({ "A.csv": csv(columns) });
    return (await backtest(Hold, { market, fractional: true, feeBps: 0, slippageBps: 0 })).equity;
  };
  const close = [100, 100, 98, 98, 104, 26, 27];
  const fromTraded = await curve({ close, dividend: [0, 0, 2, 0, 0, 0, 0], split: [1, 1, 1, 1, 1, 4, 1] });
  const fromAdjusted = await curve({ close: [24.5, 24.5, 24.5, 24.5, 26, 26, 27] });
  expect(fromAdjusted.at(-1)).toBeCloseTo((1e6 * 27) / 24.5, 4);
  for (const [day, equity] of fromTraded.entries()) expect(equity).toBeCloseTo(fromAdjusted[day], 4);
});

test("a cent's dividend on a cheap stock is paid on its day", async () => {
  const close = Array.from({ length: 90 }, (_, bar) => (400 + ((bar * 7) % 23)) / 100);
  const adjClose = close.map((price, bar) => (price * (bar < 40 ? 1 - 0.01 / close[39] : 1)).toFixed(4));
  expect(eventsOf(await securityOf(csv({ close, adjClose })))).toEqual([[40, 1, 0.01]]);
});

describeWithData("total returns follow Adj Close on every bar", () => {
  test.each([
    // AAPL's and TSLA's closes are rounded to cents at prices from 9.
    ["five-stocks", 5, 1e-3],
    ["us-tech", 28, 1e-4],
    ["stocknet", 88, 1e-5],
    ["us-500", 500, 2e-4],
  ])(
    "%s",
    async (name, symbols, tolerance) => {
      const { securities } = await loadMarket(dataPath(name), { cache: false });
      const stated = new Map(securities.map(({ symbol }) => [symbol, []]));
      for (const file of listContents(dataPath(name)).prices) {
        const table = await readTable(file, { columns: { symbol: ["ticker"], adjusted: ["adj close"] } });
        const tickers = table.has("symbol") ? table.texts("symbol") : [];
        const own = nameOfFile(file);
        table
          .numbers("adjusted")
          .forEach((price, row) => void (price > 0 && stated.get(tickers[row] ?? own).push(price)));
      }
      const astray = securities.filter(({ symbol, close, factors }) => {
        const adjusted = stated.get(symbol);
        const scale = adjusted[0] / close[0];
        return !close.every(
          (price, bar) => Math.abs((scale * price * factors[bar]) / adjusted[bar] - 1) < tolerance,
        );
      });
      expect([securities.length, astray.map(({ symbol }) => symbol)]).toEqual([symbols, []]);
    },
    60_000,
  );
});
