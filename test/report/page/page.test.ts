import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { marketFromArrays } from "../../../src/index.js";
import { formatNumber, formatPercent } from "../../../src/report/format.js";
import { headlines, headlinesCsv, TINY_BERT } from "../../learn/text/support.js";
import { BROWSER_NEED, browserPath, launchBrowser, openReport } from "../../support/browser.js";
import { credence, folderWith } from "../../support/files.js";
import { describeNeeding } from "../../support/needs.js";
import { scripted, strategyWith } from "../../support/runs.js";
import { EVERY_CHART, MARKUP, reportOn, reportsNaming, smallMarket, trendStrategy } from "../support.js";

let browser: Awaited<ReturnType<typeof launchBrowser>>;

/** Fails the test if the page logs, throws or requests anything, or leaves a plot blank. */
async function open(path, options) {
  const { page, problems } = await openReport(browser, path, options);
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  expect(await page.locator(".plot:not(:has(canvas))").count()).toBe(0);
  return page;
}

const card = (page, title) =>
  page.locator("article", { has: page.getByRole("heading", { name: title, exact: true }) });
const rowsOf = (table) =>
  table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
const dateIn = (plot) => plot.locator(".place").textContent();
const pixelsOf = (plot) => plot.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const summaryIn = (folder) => JSON.parse(readFileSync(join(folder, "summary.json"), "utf8"));
const figuresOf = (metrics) => [
  ...[metrics.totalReturn, metrics.cagr, metrics.volatility].map((value) => formatPercent(value)),
  formatNumber(metrics.sharpe),
  formatPercent(metrics.maxDrawdown),
  formatPercent(metrics.turnover, 0),
  formatPercent(metrics.costs, 2),
];

/** Moves the mouse to a share of the plot's width. */
async function pointAt(plot, share) {
  const area = plot.locator(".u-over");
  await area.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await area.boundingBox();
  await plot.page().mouse.move(x + share * width, y + height / 2, { steps: 2 });
}

async function pageOfCommand(...args) {
  const folder = folderWith();
  const { status, stderr } = credence([...args, "--out", folder]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("report.html")]);
  return { page: await open(join(folder, "report.html")), summary: summaryIn(folder) };
}

const TUNABLE = `import { BlackLitterman, Strategy } from "credence";
export default class Tunable extends Strategy {
  bars = this.parameter("bars", 21);
  portfolio = new BlackLitterman({ maxWeight: this.parameter("cap", 1), calibrate: false });
  alphas = [{ name: "trend", warmUpBars: 130, update: ({ symbols, history }) =>
    symbols.map((symbol) => ({ symbol, score: Math.tanh(history.trailingReturn(symbol, this.bars)) })) }];
}`;
const search = (command, ...flags) =>
  pageOfCommand(
    ...[command, join(folderWith({ "tunable.ts": TUNABLE }), "tunable.ts"), ...flags],
    ...["--symbols", "SIM01,SIM02,SIM03,SIM04", "--from", "2018-01-01", "--threads", "1"],
  );

describeNeeding(BROWSER_NEED, browserPath, "the report in Chromium", () => {
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test("run: the verdict has the figures, intervals and notes of summary.json", async () => {
    const { page, summary } = await pageOfCommand(
      "run",
      "strategies/bayesian-views.ts",
      "--benchmark",
      "INDEX",
    );
    const portfolios = [...summary.portfolios, summary.benchmark];
    expect(await rowsOf(card(page, "Net of costs"))).toEqual(
      portfolios.map((each) => [each.name, ...figuresOf(each)]),
    );
    const verdict = await page.locator("#verdict").textContent();
    const [{ significance, beta }] = portfolios;
    expect(significance).toHaveLength(3);
    const lines = await page.locator("#verdict .ranges > span").allTextContents();
    for (const [place, { difference, lower, upper, words }] of significance.entries()) {
      const shown = lines[place].match(/-?\d+\.\d+/g).map(Number);
      expect(shown).toEqual([difference, lower, upper].map((value) => expect.closeTo(value, 2)));
      expect(lines[place]).toContain(words);
    }
    const notes = summary.portfolios.flatMap((each) => each.notes ?? []);
    expect(notes).not.toEqual([]);
    for (const note of notes) expect(verdict).toContain(note);
    expect((await rowsOf(card(page, "Against INDEX")))[0][2]).toBe(formatNumber(beta));
    expect(await page.locator("header").textContent()).toContain("Simulated data");
    expect(await card(page, "hmm: Regimes").locator("canvas").count()).toBe(1);
  });

  test("hover and zoom are linked, in any time zone, and a double click goes back", async () => {
    const { path, comparison } = await reportOn(trendStrategy(), { market: smallMarket });
    const page = await open(path, { timezoneId: "America/Los_Angeles" });
    const [equity, drawdown] = [card(page, "Value at the close"), card(page, "Drawdown")];
    const { dates, portfolios } = comparison;
    await pointAt(equity, 0.5);
    const middle = await dateIn(equity);
    expect(Math.abs(dates.indexOf(middle) - dates.length / 2)).toBeLessThan(4);
    expect(await dateIn(drawdown)).toBe(middle);
    expect(await equity.locator(".entry b").allTextContents()).toEqual(
      portfolios.map((each) => formatNumber(each.equity[dates.indexOf(middle)], 0)),
    );

    await pointAt(equity, 0.25);
    const quarter = await dateIn(equity);
    await page.mouse.down();
    await pointAt(equity, 0.5);
    await page.mouse.up();
    await pointAt(drawdown, 0.001);
    expect(Math.abs(dates.indexOf(await dateIn(drawdown)) - dates.indexOf(quarter))).toBeLessThan(2);
    expect(await page.getByTitle("Show the whole run").isVisible()).toBe(true);

    await drawdown.locator(".u-over").dblclick();
    await pointAt(equity, 0.5);
    expect(await dateIn(equity)).toBe(middle);
  });

  test("the log scale, a hidden or picked-out line, the theme and paper each redraw the plot", async () => {
    const page = await open((await reportOn(trendStrategy(), { market: smallMarket })).path);
    const equity = card(page, "Value at the close");
    const seen = [await pixelsOf(equity)];
    for (const control of [
      equity.getByText("Log"),
      equity.locator(".entry").last(),
      page.getByText("Theme"),
    ]) {
      await control.click();
      await expect.poll(async () => seen.includes(await pixelsOf(equity))).toBe(false);
      seen.push(await pixelsOf(equity));
    }
    await equity.locator(".entry").first().hover();
    await expect.poll(async () => (await pixelsOf(equity)) === seen.at(-1)).toBe(false);
    await page.mouse.move(0, 0);
    await expect.poll(async () => (await pixelsOf(equity)) === seen.at(-1)).toBe(true);
    const paper = () => page.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
    expect(await paper()).toBe("rgb(15, 19, 24)");
    await page.emulateMedia({ media: "print" });
    expect(await paper()).toBe("rgb(255, 255, 255)");
    await expect.poll(async () => (await pixelsOf(equity)) === seen.at(-1)).toBe(false);
  });

  test("a picked rebalance shows each asset from prior to weight, and trades can be filtered", async () => {
    const { path, comparison } = await reportOn(trendStrategy(), { market: smallMarket, baselines: false });
    const page = await open(path);
    const picker = card(page, "One rebalance");
    const { attributions, trades } = comparison.portfolios[0];
    const points = (value) => formatPercent(Math.round(value * 10_000) / 10_000, 2);
    for (const { date, symbols, prior, alphas, posterior, marketWeights, weights } of [
      attributions[2],
      attributions.at(-2),
    ]) {
      await picker.getByLabel("Rebalance", { exact: true }).selectOption(date);
      const columns = [prior, ...alphas.map(({ shift }) => shift), posterior, marketWeights, weights];
      const rows = await rowsOf(picker.locator("table").last());
      expect(rows.map((row) => row.filter(Boolean).map((cell) => cell.replace("+", ""))).sort()).toEqual(
        symbols.map((symbol, i) => [symbol, ...columns.map((column) => points(column[i]))]),
      );
    }
    await picker.getByText("Later").click();
    expect(await picker.locator("select").inputValue()).toBe(attributions.at(-1).date);

    await card(page, "Trades").getByLabel("Filter").fill("sim02");
    const own = trades.filter(({ symbol }) => symbol === "SIM02");
    expect(await card(page, "Trades").locator(".pager").textContent()).toContain(`of ${own.length}`);
    expect((await rowsOf(card(page, "Trades")))[0].slice(0, 2)).toEqual([own.at(-1).date, "SIM02"]);
  });

  test("a user's alpha can supply each kind of chart, and the page fits a phone", async () => {
    const { path } = await reportOn(trendStrategy({ charts: () => EVERY_CHART }), { market: smallMarket });
    const page = await open(path, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
    const shown = (title) => card(page, `fast: ${title}`).locator("b, td").allTextContents();
    expect(await Promise.all(EVERY_CHART.map(({ title }) => shown(title)))).toEqual([
      ["0.35"],
      ["99.50", "25.0%", "75.0%"],
      ["-12.0%", "1.0%", "14.0%"],
      ["0.71", "-0.29"],
      ["17"],
      ["812", "13", "", "640"],
    ]);
    await pointAt(card(page, "fast: Histogram"), 0.7);
    expect([await dateIn(card(page, "fast: Histogram")), await shown("Histogram")]).toEqual([
      "-0.50 to 0.50",
      ["40"],
    ]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("markup in any name stays text on every page", async () => {
    const pages = [];
    for await (const path of reportsNaming(MARKUP, folderWith())) pages.push(await open(path));
    for (const page of pages) {
      expect([await page.locator("h1").textContent(), await page.locator("img").count()]).toEqual([
        MARKUP,
        0,
      ]);
    }
    for (const id of [
      "verdict",
      "views",
      "what-the-models-saw",
      "allocation",
      "trading",
      "how-to-repeat-it",
    ]) {
      expect(await pages[0].locator(`#${id}`).textContent()).toContain(MARKUP);
    }
  });

  test.each([
    ["ruin by a short", { A: [10, 10, 15, 25, 30, 30] }, { A: -1 }, "Equity ran out"],
    ["no trades", { A: [10, 11, 12] }, {}, "There were none."],
    ["a single day", { A: [10] }, { A: 1 }, "1 trading day"],
  ])("%s is drawn", async (_, prices, weights, expected) => {
    const strategy = strategyWith({ portfolio: scripted(weights) });
    const page = await open(
      (await reportOn(strategy, { market: marketFromArrays(prices), baselines: false })).path,
    );
    const text = await page.locator("main").textContent();
    expect(text).toContain(expected);
    expect(text).not.toMatch(/NaN|undefined|null|Infinity/);
  });

  test("a baseline without a result has its note and no line", async () => {
    const market = marketFromArrays(
      Object.fromEntries(smallMarket.securities.slice(0, 3).map((each) => [each.symbol, each.close])),
    );
    const page = await open((await reportOn(trendStrategy(), { market })).path);
    expect((await rowsOf(card(page, "Net of costs")))[2]).toEqual(["market-cap", ...Array(7).fill("n/a")]);
    expect(await page.locator("#verdict").textContent()).toContain("market-cap: No symbol has a market cap");
    expect(await page.locator(".legend", { hasText: "market-cap" }).count()).toBe(0);
  });

  test("rolling: each window stands beside its baselines", async () => {
    const { page, summary } = await search("rolling", "--step", "1y");
    expect(await rowsOf(card(page, "Sharpe in each window"))).toEqual(
      summary.windows.map(({ from, to, portfolios }) => [
        `${from} to ${to}`,
        ...portfolios.map(({ sharpe }) => formatNumber(sharpe)),
      ]),
    );
    const plot = card(page, "Sharpe, by the window's first day");
    await pointAt(plot, 0.01);
    expect(await dateIn(plot)).toBe(summary.windows[0].from);
  });

  test("sweep: the heat map has each run in its place, and failed runs are listed", async () => {
    const { page, summary } = await search("sweep", "--param", "bars=126,21,63", "--param", "cap=-1,0.3,1");
    const sharpeAt = (bars, cap) =>
      formatNumber(
        summary.runs.find(({ parameters }) => parameters.bars === bars && parameters.cap === cap).metrics
          .sharpe,
      );
    expect(await rowsOf(card(page, "Sharpe by parameter"))).toEqual(
      [21, 63, 126].map((bars) => [String(bars), sharpeAt(bars, 0.3), sharpeAt(bars, 1)]),
    );
    expect(await page.locator(".tile b").last().textContent()).toBe(
      formatPercent(summary.overfitting.probability),
    );
    expect(await page.locator("#failed-runs li").count()).toBe(3);
  });

  test("forecast: each model's error is that of summary.json", async () => {
    const flags = ["--symbols", "SIM01", "--model", "arima", "--from", "2023-06-01"];
    const { page, summary } = await pageOfCommand("forecast", ...flags);
    const rows = await rowsOf(page.locator("#result table").first());
    expect(rows.map(([name]) => name)).toEqual(summary.models.map(({ name }) => name));
    for (const [place, { returnRmse }] of summary.models.entries())
      expect(rows[place]).toContain(formatPercent(returnRmse, 3));
    expect(await page.locator("#charts canvas").count()).toBeGreaterThan(0);
  });

  test("sentiment evaluate: the scores and confusion matrix are those of summary.json, whatever the posts say", async () => {
    const labelled = headlinesCsv(["negative", "neutral", "positive"], headlines([MARKUP, "=cmd()"]));
    const file = join(folderWith({ "labelled.csv": labelled }), "labelled.csv");
    const { page, summary } = await pageOfCommand("sentiment", "evaluate", file, "--model", TINY_BERT);
    const [{ accuracy, macroF1, confusion }] = summary.models;
    const [scores] = await rowsOf(page.locator("#result table"));
    expect(scores.slice(1, 3)).toEqual([formatNumber(accuracy, 4), formatNumber(macroF1, 4)]);
    expect(await page.locator(".heat td").allTextContents()).toEqual(confusion.flat().map(String));
  });

  test("walk-forward: the timeline has each fold, beside the one out-of-sample curve", async () => {
    const { page, summary } = await search("walk-forward", "--param", "bars=21,126", "--train", "2y");
    const spans = await card(page, "Timeline")
      .locator(".span")
      .evaluateAll((all) => all.map(({ title }) => title));
    expect(spans).toEqual(
      summary.folds.flatMap(({ train, test }) => [train, test].map(({ from, to }) => `${from} to ${to}`)),
    );
    expect((await rowsOf(card(page, "Net of costs")))[0].slice(1)).toEqual(figuresOf(summary.portfolios[0]));
  });
});
