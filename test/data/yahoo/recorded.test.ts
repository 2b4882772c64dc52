import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadMarket } from "../../../src/data/load-market.js";
import { dataPath, describeWithData } from "../../support/needs.js";
import { json } from "./fake-yahoo.js";
import { fetchAll, rowsOf } from "./support.js";

const recorded = (name) => JSON.parse(readFileSync(dataPath("yahoo-replies", `${name}.json`), "utf8"));
const AAPL = "chart-AAPL-2020-08-31-to-2020-11-07";

function replay(symbol, chart, summary = recorded("quoteSummary-assetProfile-ADH"), stock = {}) {
  const replies = { chart, quoteSummary: summary };
  const intercept = (url) => {
    const reply = replies[url.pathname.split("/").at(-2)];
    return reply && json(reply.body, reply.status);
  };
  return fetchAll({ [symbol]: stock }, { intercept });
}

describeWithData("recorded replies", () => {
  test.each([
    ["AAPL", AAPL],
    ["MSFT", "historical-via-chart-MSFT-dividends-2021-02-01-to-2022-01-31"],
  ])("%s has the total return of Yahoo's own adjusted close", async (symbol, name) => {
    const chart = recorded(name);
    const adjusted = chart.body.chart.result[0].indicators.adjclose[0].adjclose;
    const [{ close, factors }] = (await loadMarket((await replay(symbol, chart)).out)).securities;
    expect(close).toHaveLength(adjusted.length);
    for (const [bar, value] of adjusted.entries()) {
      expect((close[bar] * factors[bar]) / close[0]).toBeCloseTo(value / adjusted[0], 5);
    }
  });

  test("NVDA's splits are undone", async () => {
    const chart = recorded("historical-via-chart-NVDA-split-2021-02-01-to-2022-01-31");
    // The recording stops in 2022, so it lacks the split of 2024 that its prices already include.
    chart.body.chart.result[0].events.splits[1718026200] = {
      date: 1718026200,
      numerator: 10,
      denominator: 1,
    };
    const rows = rowsOf((await replay("NVDA", chart)).out, "prices/NVDA.csv");
    expect(rows[0]).toMatchObject({ date: "2021-02-01", close: 529.48, volume: 5_430_100 });
    expect(rows.filter(({ split }) => split)).toMatchObject([
      { date: "2021-07-20", close: 186.12, split: 4 },
    ]);
  });

  test("AAPL's sector and quoted cap are read", async () => {
    const summary = recorded("quoteSummary-price-AAPL");
    const [profile] = recorded("quoteSummary-summaryProfile-AAPL").body.quoteSummary.result;
    Object.assign(summary.body.quoteSummary.result[0], profile);
    const { out } = await replay("AAPL", recorded(AAPL), summary, { counts: { "2019-12-31": 1 } });
    const [row] = rowsOf(out, "securities.csv");
    const [statistics] = recorded("quoteSummary-defaultKeyStatistics-AAPL").body.quoteSummary.result;
    expect(row.sector).toBe("Technology");
    expect(row.market_cap / 129.04 / statistics.defaultKeyStatistics.sharesOutstanding).toBeCloseTo(1, 5);
  });

  test("Ocado is in pounds", async () => {
    const { out } = await replay("OCDO.L", recorded("chart-OCDO.L-2020-01-01-to-2020-01-03"));
    expect(rowsOf(out, "prices/OCDO.L.csv")).toMatchObject([{ date: "2020-01-02", close: 12.595 }]);
  });

  test.each([
    ["chart-AAPL-2020-01-01-to-2020-01-03", { bars: 1, from: "2020-01-02" }],
    ["null-row-chart-WSU.DE", { bars: 2, emptyRows: 1 }],
    ["null-row-chart-fund-0P0000XTS7", { bars: 1, emptyRows: 1 }],
    ["empty-chart-APS.AX", { error: expect.stringMatching(/no prices for these dates/) }],
    ["error-400-chart-BEKE", { error: expect.stringMatching(/no prices for these dates/) }],
    ["error-404-chart-SI", { error: expect.stringMatching(/does not know/) }],
  ])("%s", async (name, outcome) => {
    expect((await replay("A", recorded(name))).outcomes).toMatchObject([outcome]);
  });
});
