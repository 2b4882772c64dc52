import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  BeliefFileAlpha,
  BlackLitterman,
  backtest,
  formatBeliefs,
  InsightWeighting,
  ManualViews,
  Random,
  readBeliefs,
  sampleMarket,
} from "../../src/index.js";
import { checkAlphaContract } from "../../src/testing.js";
import { folderWith } from "../support/files.js";
import { alphaOf, runOn, strategyWith } from "../support/runs.js";

const issued = async (views) => {
  const result = await runOn(
    { A: Array(12).fill(1) },
    { alphas: [new ManualViews(views)], portfolio: new InsightWeighting(), rebalance: 5 },
  );
  return result.insights.map(({ date, expectedReturn, horizonBars }) => [date, expectedReturn, horizonBars]);
};

describe("ManualViews", () => {
  test("an undated view always holds", async () => {
    expect(await issued([{ symbol: "A", expectedReturn: 0.1, horizonBars: 2 }])).toHaveLength(3);
  });

  test("a dated view is never early, and keeps its annual rate over what is left of its horizon", async () => {
    const view = { symbol: "A", expectedReturn: 0.08, horizonBars: 8 };
    expect(await issued([{ ...view, date: "2020-01-02" }])).toEqual([["2020-01-08", 0.04, 4]]);
    expect(await issued([{ ...view, date: "2020-01-02", horizonBars: 4 }])).toEqual([]);
  });

  test("mistakes are named", () => {
    expect(() => new ManualViews([{ symbol: "A", score: 1, confidence: 80 }])).toThrow(
      /view on A has a confidence of 80/,
    );
    expect(() => new ManualViews([{ symbol: "A", score: 1, confidnce: 1 }])).toThrow(/confidnce/);
    expect(
      () =>
        new ManualViews([
          { symbol: "A", score: 1 },
          { symbol: "A", score: 0 },
        ]),
    ).toThrow(/given twice/);
  });

  test("passes the contract", () =>
    checkAlphaContract(
      () =>
        new ManualViews([
          { symbol: "SIM01", score: 1 },
          { symbol: "SIM02", score: 1, date: "2012-10-05" },
        ]),
    ));
});

describe("belief files", () => {
  const absolute =
    "Ticker,ExpectedReturn,ProbabilityPositive,Confidence\nSIM01,0.25,0.8,0.6\nSIM02,-0.1,0.25,\n";
  const relative =
    "Asset_A,Asset_B,MeanRelativeReturn,StdRelativeReturn,ProbabilityOutperform\nSIM01,SIM03,0.05,0.3,0.55\n";
  const read = (text, options = { asOf: "2020-01-31" }) =>
    readBeliefs(join(folderWith({ "b.csv": text }), "b.csv"), options);

  test("give confidences and deviations", async () => {
    expect(await read(absolute)).toMatchObject([
      { date: "2020-01-31", symbol: "SIM01", expectedReturn: 0.25, confidence: 0.6, horizonBars: 252 },
      { symbol: "SIM02", confidence: 0.5 },
    ]);
    expect(await read(relative)).toMatchObject([
      { symbol: "SIM01", versus: "SIM03", stdev: 0.3, confidence: undefined },
    ]);
  });

  test("read the same as a spreadsheet saves them", async () => {
    const saved =
      "My beliefs;;;\r\n\r\nconfidence;TICKER;Expected Return;date\r\n60%;SIM01;0,25;31.01.2020\r\n;;;\r\n";
    expect(await read(saved, {})).toEqual((await read(absolute)).slice(0, 1));
  });

  test("are refused without a date, and name a bad row", async () => {
    await expect(read(absolute, {})).rejects.toThrow(/line 2.*no date/);
    await expect(read(absolute.replace("0.6", "60"))).rejects.toThrow(/line 2.*confidence of 60/);
    await expect(read(relative.replace("SIM03", ""))).rejects.toThrow(/line 2.*no Asset_B/);
    await expect(read("Ticker,Confidence\nA,1\n")).rejects.toThrow(/no column for the expectedReturn/);
  });

  test("an alpha's exported insights give the same run", async () => {
    const market = sampleMarket({ symbols: 4, years: 2 });
    const alpha = alphaOf(({ history }) => [
      { symbol: "SIM01", score: Math.tanh(history.trailingReturn("SIM01", 60)), horizonBars: 30 },
      { symbol: "SIM02", expectedReturn: history.trailingReturn("SIM02", 5), horizonBars: 30, stdev: 0.2 },
      { symbol: "SIM03", versus: "SIM04", expectedReturn: 0.01, horizonBars: 30, confidence: 0.3 },
    ]);
    const run = (source) =>
      backtest(strategyWith({ alphas: [source], portfolio: new BlackLitterman({ calibrate: false }) }), {
        market,
      });
    const original = await run(alpha);
    const texts = formatBeliefs(original.insights);
    const folder = folderWith({ "a.csv": texts.absolute, "r.csv": texts.relative });
    const replayed = await run(
      new BeliefFileAlpha({ files: [join(folder, "a.csv"), join(folder, "r.csv")] }),
    );
    expect(replayed.trades).toEqual(original.trades);
  });

  test("may be calibrated, and a file of noise then gets little say", async () => {
    const market = sampleMarket({ symbols: 8, years: 4 });
    const random = new Random("beliefs");
    const beliefs = market.dates
      .filter((_, day) => day % 21 === 0)
      .flatMap((date) =>
        market.symbols.slice(0, 5).map((symbol) => ({
          date,
          symbol,
          expectedReturn: 0.05 * random.normal(),
          horizonBars: 21,
          confidence: 0.9,
        })),
      );
    const files = join(folderWith({ "b.csv": formatBeliefs(beliefs).absolute }), "b.csv");
    const measureSay = async (calibrate) => {
      const strategy = strategyWith({ alphas: [new BeliefFileAlpha({ files, calibrate })] });
      return (await backtest(strategy, { market })).alphaSummaries[0].meanSay;
    };
    expect(await measureSay(false)).toBeGreaterThan(0.8);
    expect(await measureSay(true)).toBeLessThan(0.1);
    expect(() => new BeliefFileAlpha({ files, trust: 0.5 })).toThrow(/only with calibrate/);
  });

  test("pass the contract", () => {
    const files = join(folderWith({ "b.csv": absolute }), "b.csv");
    return checkAlphaContract(() => new BeliefFileAlpha({ files, asOf: "2012-03-15" }));
  });
});
