import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { formatNumber, formatPercent } from "../../../src/report/format.js";
import { BROWSER_NEED, browserPath, launchBrowser, openReport } from "../../support/browser.js";
import { runCommand } from "../../support/command.js";
import { folderWith } from "../../support/files.js";
import { describeNeeding } from "../../support/needs.js";

let browser: Awaited<ReturnType<typeof launchBrowser>>;

/** Fails the test if the page logs, throws or requests anything, or leaves a plot blank. */
export async function open(path, options) {
  const { page, problems } = await openReport(browser, path, options);
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  expect(await page.locator(".plot:not(:has(canvas))").count()).toBe(0);
  return page;
}

export const card = (page, title) => page.locator(`article:has(h3:text-is(${JSON.stringify(title)}))`);
export const rowsOf = (table) =>
  table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
export const dateIn = (plot) => plot.locator(".place").textContent();
export const pixelsOf = (plot) => plot.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const summaryIn = (folder) => JSON.parse(readFileSync(join(folder, "summary.json"), "utf8"));
export const figuresOf = (metrics) => [
  ...[metrics.totalReturn, metrics.cagr, metrics.volatility].map((value) => formatPercent(value)),
  formatNumber(metrics.sharpe),
  formatPercent(metrics.maxDrawdown),
  formatPercent(metrics.turnover, 0),
  formatPercent(metrics.costs, 2),
];

/** Moves the mouse to a share of the plot's width. */
export async function pointAt(plot, share) {
  const area = plot.locator(".u-over");
  await area.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await area.boundingBox();
  await plot.page().mouse.move(x + share * width, y + height / 2, { steps: 2 });
}

export async function pageOfCommand(...args) {
  const folder = folderWith();
  const { status, stderr } = await runCommand([...args, "--out", folder]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("report.html")]);
  return { page: await open(join(folder, "report.html")), summary: summaryIn(folder), folder };
}

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export const describeInChromium = (title, body) =>
  describeNeeding(BROWSER_NEED, browserPath, `${title}, in Chromium`, () => {
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterAll(() => browser.close());
    body();
  });

/** The headings of a table that lie wholly on the screen. */
export const headingsInView = (table) =>
  table
    .locator("thead th")
    .evaluateAll((all) =>
      all.filter((th) => th.getBoundingClientRect().right <= innerWidth).map((th) => th.textContent),
    );
