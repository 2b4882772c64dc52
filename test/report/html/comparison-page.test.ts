import { inflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { BlackLitterman, compare, FixedWeights, marketFromArrays, sampleMarket } from "../../../src/index.js";
import { fromColumn } from "../../../src/report/columns.js";
import { chartBlocks } from "../../../src/report/html/chart-blocks.js";
import { comparisonPage } from "../../../src/report/html/comparison-page.js";
import { renderPage } from "../../../src/report/html/document.js";
import { packSymbols } from "../../../src/report/html/symbol-records.js";
import { curveMetrics } from "../../../src/research/curve-metrics.js";
import { checkRunOptions } from "../../../src/research/run-options.js";
import { resolveSettings } from "../../../src/research/settings.js";
import { load } from "../../data/support.js";
import { FREE, scripted, strategyWith } from "../../support/runs.js";
import { blockNamed, EVERY_CHART, smallMarket, trend, trendStrategy } from "../support.js";

const pageOn = async (strategy, options) => comparisonPage(await compare(strategy, options));
const valuesByName = ({ series }) => Object.fromEntries(series.map(({ name, values }) => [name, values]));

test("the rolling figures end on those of a run over the last year, at its risk-free rate", async () => {
  const held = strategyWith({ portfolio: new FixedWeights({ SIM01: 1 }) });
  const options = { market: smallMarket, riskFree: "RATE", baselines: false, from: smallMarket.dates[100] };
  const comparison = await compare(held, options);
  const page = comparisonPage(comparison);
  const settings = resolveSettings(checkRunOptions("test", { market: smallMarket, riskFree: "RATE" }));
  const year = curveMetrics(
    comparison.portfolios[0].equity.slice(-253),
    settings,
    smallMarket.dates.length - 253,
  );
  expect(blockNamed(page, "Rolling Sharpe ratio").series[0].values.at(-1)).toBeCloseTo(year.sharpe, 2);
  expect(blockNamed(page, "Rolling volatility").series[0].values.at(-1)).toBeCloseTo(year.volatility, 4);
});

test("the years compound to the total return, and turnover and costs add up to the metrics", async () => {
  const options = { market: smallMarket };
  const comparison = await compare(trendStrategy(), options);
  const page = comparisonPage(comparison);
  const years = (comparison.dates.length - 1) / 252;
  comparison.portfolios.forEach(({ metrics }, place) => {
    const growth = blockNamed(page, "Yearly returns").values[place].reduce(
      (total, each) => total * (1 + each),
      1,
    );
    expect(growth - 1).toBeCloseTo(metrics.totalReturn, 10);
    expect(blockNamed(page, "Turnover so far").series[place].values.at(-1)).toBeCloseTo(
      metrics.turnover * years,
      3,
    );
    expect(blockNamed(page, "Costs so far").series[place].values.at(-1)).toBeCloseTo(
      metrics.costs * years,
      5,
    );
  });
});

test("the allocation is what was held, with cash, and sectors are net", async () => {
  const close = [10, 10, 10, 10];
  const market = marketFromArrays({
    A: { close, sector: "Energy" },
    B: { close, sector: "Energy" },
    C: { close },
  });
  const stop = { adjust: ({ slice }) => new Map(slice.date === market.dates[2] ? [["A", 0]] : []) };
  const strategy = strategyWith({ portfolio: scripted({ A: 0.5, B: -0.2, C: 0.1 }), risk: [stop] });
  const page = await pageOn(strategy, { market, baselines: false, ...FREE });
  const [bySymbol, bySector] = page.sections.find(({ title }) => title === "Allocation").blocks;
  expect(valuesByName(bySymbol)).toEqual({
    A: [0, 0.5, 0],
    B: [0, -0.2, -0.2],
    C: [0, 0.1, 0.1],
    cash: [1, 0.6, 1.1],
  });
  expect(valuesByName(bySector)).toEqual({
    Energy: [0, 0.3, -0.2],
    "no sector": [0, 0.1, 0.1],
    cash: [1, 0.6, 1.1],
  });
});

test("a holding moves to its new sector on the day that the change is known", async () => {
  const market = await load({
    "prices.csv": "date,A\n2020-01-29,10\n2020-01-30,10\n2020-01-31,10\n2020-02-03,10\n",
    "securities.csv": "date,symbol,sector\n2020-01-01,A,Old\n2020-01-31,A,New\n",
  });
  const page = await pageOn(strategyWith({ portfolio: scripted({ A: 0.5 }) }), {
    market,
    baselines: false,
    ...FREE,
  });
  expect(valuesByName(blockNamed(page, "By sector"))).toMatchObject({
    Old: [0, 0.5, 0, 0],
    New: [0, 0, 0.5, 0.5],
  });
});

test("a small part of a share is shown in the trades, and kept in the symbol's record", async () => {
  const market = marketFromArrays({ A: [1e5, 1e5, 1e5] });
  const strategy = strategyWith({ portfolio: scripted({ A: 0.5 }) });
  const page = await pageOn(strategy, { market, baselines: false, ...FREE, fractional: true, cash: 8 });
  expect(blockNamed(page, "Each trade").rows[0].slice(2, 4)).toEqual(["buy", "0.000040"]);
  const { trades } = JSON.parse(inflateRawSync(Buffer.from(page.symbols.packed[0][1], "base64")));
  expect(fromColumn(trades.quantities)).toEqual([0.00004]);
});

test("exposure, risk, factors and a second strategy have their places", async () => {
  const sized = strategyWith(() => ({
    alphas: [trend("fast", 21)],
    portfolio: new BlackLitterman({ netExposure: [0, 1] }),
  }));
  const comparison = await compare([sized, strategyWith({ name: "Other" })], {
    market: smallMarket,
    factors: ["INDEX"],
    baselines: false,
  });
  const page = comparisonPage(comparison);
  const [{ targets, risk }] = comparison.portfolios;
  expect(page.title).toBe("Tested and Other");

  const { target, "without the alphas": plain } = valuesByName(blockNamed(page, "Exposure"));
  const moves = Object.values(valuesByName(blockNamed(page, "What moved the exposure")));
  expect(Math.min(...target)).toBeLessThan(0.9);
  targets.forEach(({ weights }, at) => {
    expect(target[at]).toBeCloseTo(
      [...weights.values()].reduce((a, b) => a + b),
      5,
    );
    expect(moves.reduce((total, line) => total + line[at], plain[at])).toBeCloseTo(target[at], 5);
  });
  expect(blockNamed(page, "Risk by symbol").rows.map(([name]) => name)).toEqual(
    risk.symbols.map(({ name }) => name),
  );
  const [{ alpha, loadings }] = comparison.factors.portfolios;
  expect(blockNamed(page, "Where the return of Tested came from").values).toEqual([
    loadings[0].contribution,
    alpha,
  ]);
});

test("a symbol's record follows a split, and ends on its profit", async () => {
  const {
    portfolios: [result],
  } = await compare(trendStrategy(), { market: sampleMarket({ symbols: 30, years: 6 }), baselines: false });
  expect(result.ledger.map(({ type }) => type)).toEqual(expect.arrayContaining(["split", "dividend"]));
  const records = new Map(
    packSymbols(result).packed.map(([symbol, text]) => [
      symbol,
      JSON.parse(inflateRawSync(Buffer.from(text, "base64"))),
    ]),
  );
  for (const { symbol, pnl } of result.pnl) {
    const { profits, weights, logPrices } = records.get(symbol);
    expect(fromColumn(profits).at(-1)).toBeCloseTo(pnl, 0);
    expect(fromColumn(weights).at(-1)).toBeCloseTo(result.positions.at(-1).weights.get(symbol) ?? 0, 3);
    expect(Math.min(...logPrices.slice(2)) / 1e4).toBeGreaterThan(Math.log(0.6));
  }
});

/** Fifteen years of curves, with as many rebalances of 500 symbols and three alphas as asked for. */
async function widePage(everyBars) {
  const options = { market: sampleMarket({ symbols: 3, years: 16 }), benchmark: "INDEX" };
  const comparison = await compare(strategyWith({}), options);
  const symbols = Array.from({ length: 500 }, (_, i) => `S${i}`);
  const values = Float64Array.from(symbols, (_, i) => 0.2 * Math.sin(i));
  const alphas = ["a", "b", "c"].map((name) => ({
    name,
    confidence: 0.5,
    hitRate: 0.5,
    shift: values.map((value) => value / 10),
    tilt: values.map((value) => value / 100),
  }));
  const weights = values.map((value) => Math.abs(value) / 60);
  const attributions = comparison.dates
    .filter((_, day) => day % everyBars === 0)
    .map((date) => ({
      date,
      symbols,
      prior: values,
      posterior: values,
      weights,
      marketWeights: weights,
      targets: weights,
      limitsTilt: weights,
      riskTilt: weights,
      bindingLimits: [],
      alphas,
    }));
  const [strategy, ...baselines] = comparison.portfolios;
  const page = comparisonPage({ ...comparison, portfolios: [{ ...strategy, attributions }, ...baselines] });
  expect(Buffer.byteLength(renderPage(page))).toBeLessThan(5e6);
  return { attributions, ...blockNamed(page, "One rebalance") };
}

test("500 symbols over 15 years fit in 5 MB with every monthly rebalance", async () => {
  const { attributions, rebalances, caption } = await widePage(21);
  expect(rebalances).toHaveLength(attributions.length);
  expect(caption).not.toContain("To keep the page small");
});

test("daily rebalances are thinned to fit, keep their ends, and say so", async () => {
  const { attributions, rebalances, caption } = await widePage(1);
  expect(caption).toContain(`${rebalances.length} of ${attributions.length.toLocaleString("en")} rebalances`);
  expect([rebalances[0].date, rebalances.at(-1).date]).toEqual([
    attributions[0].date,
    attributions.at(-1).date,
  ]);
});

test("a large chart is cut, and says so", () => {
  const names = Array.from({ length: 500 }, (_, i) => `S${i}`);
  const [map] = chartBlocks([
    {
      kind: "heat-map",
      title: "Pairs",
      rows: names,
      columns: names,
      values: names.map(() => names.map(() => 1)),
    },
  ]);
  expect(map.values.flat()).toHaveLength(40 * 40);
  expect(map.caption).toMatch(/40 of 500 rows.*40 of 500 columns/);
});

test.each([
  [0, { dates: ["2020-01-03", "2020-01-02", "2020-01-06"] }, "oldest first"],
  [0, { dates: ["2020-01-02"] }, "a value for each date"],
  [0, { kind: "pie" }, "kind"],
  [1, { price: undefined }, "price"],
  [2, { quantiles: [] }, "odd number"],
  [3, { values: [1] }, "a value for each label"],
  [4, { edges: [0, 1, 2] }, "one more edge"],
  [5, { columns: ["up"] }, "each row and column"],
])("a faulty chart says why in its place: %#", (place, change, reason) => {
  const [block] = chartBlocks([{ ...EVERY_CHART[place], ...change }]);
  expect(block.notes[0]).toContain(reason);
});
