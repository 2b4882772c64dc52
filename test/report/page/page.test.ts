import { join } from "node:path";
import { expect, test } from "vitest";
import { marketFromArrays } from "../../../src/index.js";
import { formatNumber, formatPercent } from "../../../src/report/format.js";
import { headlines, headlinesCsv, TINY_BERT } from "../../learn/text/support.js";
import { folderWith } from "../../support/files.js";
import { scripted, strategyWith } from "../../support/runs.js";
import { EVERY_CHART, MARKUP, reportOn, reportsNaming, smallMarket, trendStrategy } from "../support.js";
import {
  card,
  dateIn,
  describeInChromium,
  figuresOf,
  open,
  pageOfCommand,
  pixelsOf,
  pointAt,
  rowsOf,
} from "./support.js";

describeInChromium("the report", () => {
  test("run: the verdict has the figures, intervals and notes of summary.json", async () => {
    const { page, summary } = await pageOfCommand(
      "run",
      "strategies/bayesian-views.ts",
      ...["--benchmark", "INDEX", "--from", "2023-01-03", "--cash", "5000"],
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

  test("forecast: each model's error is that of summary.json", async () => {
    const flags = ["--symbols", "SIM01", "--model", "arima", "--from", "2023-06-01"];
    const { page, summary } = await pageOfCommand("forecast", ...flags);
    const rows = await rowsOf(page.locator("#result table").first());
    const ranked = summary.models.toSorted((a, b) => a.returnRmse - b.returnRmse);
    expect(rows.map((row) => row.slice(0, 2))).toEqual(
      ranked.map(({ name, returnRmse }) => [name, formatPercent(returnRmse, 3)]),
    );
    expect(rows.flat()).toContain(formatNumber(summary.models[0].pValue, 3));
    expect(await page.locator(".is-lead").textContent()).toMatch(
      /^No model is shown to beat.*arima .*could be luck/,
    );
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
});
