import { statSync } from "node:fs";
import { join } from "node:path";
import {
  type AlphaModel,
  BlackLitterman,
  compare,
  type Insight,
  type Slice,
  Strategy,
  sampleMarket,
} from "../../src/index.js";
import { comparisonPage } from "../../src/report/html/comparison-page.js";
import { REPORT_FILE, renderPage } from "../../src/report/html/document.js";
import { writeOutputFolder } from "../../src/report/output-folder.js";
import { BROWSER_NEED, browserPath, launchBrowser, openReport } from "../../test/support/browser.js";
import { report, scratchFolder, time } from "../harness.js";

const MOST_MEGABYTES = 8;

function trend(bars: number): AlphaModel {
  return {
    name: `trend ${bars}`,
    warmUpBars: bars + 1,
    update: ({ symbols, history }: Slice): Insight[] =>
      symbols.map((symbol) => ({ symbol, score: Math.tanh(history.trailingReturn(symbol, bars)) })),
  };
}

/** Uncalibrated, so that every pull stays large and takes its full room on the page. */
class ThreeTrends extends Strategy {
  readonly alphas = [trend(21), trend(126), trend(252)];
  readonly portfolio = new BlackLitterman({ calibrate: false });
}

const market = sampleMarket({ symbols: 500, years: 16 });
const comparison = await compare(ThreeTrends, { market });
const folder = scratchFolder();
const path = join(folder, REPORT_FILE);

const { seconds } = await time(() => {
  // A copy of the market each time, since its hash is remembered.
  const page = comparisonPage({
    ...comparison,
    conditions: { ...comparison.conditions, market: { ...market } },
  });
  writeOutputFolder(folder, {}, { [REPORT_FILE]: renderPage(page) });
});
const megabytes = statSync(path).size / 1e6;
if (megabytes >= MOST_MEGABYTES) throw new Error(`The page has ${megabytes} MB, above ${MOST_MEGABYTES}.`);
const work = `report of 500 symbols × 15 years (${megabytes.toFixed(1)} MB)`;
report({ work: `${work}, written`, ours: { seconds }, limitSeconds: 1 });

if (!browserPath) throw new Error(`Drawing the report needs ${BROWSER_NEED}.`);
const browser = await launchBrowser();
const drawn = await time(async () => {
  const { page, problems } = await openReport(browser, path);
  const blank = await page.locator(".plot:not(:has(canvas))").count();
  await page.close();
  if (blank > 0 || problems.length > 0) throw new Error(`${blank} plots are blank. ${problems.join(" ")}`);
}).finally(() => browser.close());
report({ work: `${work}, opened and drawn in Chromium`, ours: { seconds: drawn.seconds }, limitSeconds: 2 });
