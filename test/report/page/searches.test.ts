import { execSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  FixedWeights,
  marketFromArrays,
  rolling,
  sweep,
  walkForward,
  writeReport,
} from "../../../src/index.js";
import { formatNumber, formatPercent } from "../../../src/report/format.js";
import { formatSweep } from "../../../src/report/search-tables.js";
import { folderWith } from "../../support/files.js";
import { Momentum, randomCloses } from "../../support/searches.js";
import {
  card,
  describeInChromium,
  figuresOf,
  headingsInView,
  open,
  PHONE,
  pageOfCommand,
  rowsOf,
} from "./support.js";

const market = marketFromArrays(randomCloses(4, 900));
const pageOf = (result, options) => open(writeReport(folderWith(), result), options);

const SIZED = `import { FixedWeights, Strategy } from "credence";
export default class Sized extends Strategy {
  portfolio = new FixedWeights({ SIM01: this.parameter("a", 0.1), SIM02: this.parameter("b", 0.1) });
}`;

describeInChromium("the pages of searches", () => {
  test("rolling: the worst window is kept and marked, and opens beside its baselines", async () => {
    const result = await rolling(Momentum, { market, window: "3m", step: "5d", baselines: false });
    const { worst, windows } = result;
    const page = await pageOf(result, PHONE);
    const map = card(page, "Sharpe in each window");
    expect([windows.length > 120, (await rowsOf(map)).length]).toEqual([true, 41]);
    expect(await map.locator("tr:has([data-flag=worst]) > *").allTextContents()).toEqual([
      `${worst.from} to ${worst.to}`,
      formatNumber(worst.portfolios[0].metrics.sharpe),
    ]);
    expect(await headingsInView(card(page, "Momentum in each window"))).toEqual(
      expect.arrayContaining(["Sharpe", "Return"]),
    );
    await map.locator("[data-flag=worst]").tap();
    const dialog = page.locator("dialog");
    expect(await dialog.locator(".entry b").textContent()).toBe(
      formatPercent(worst.portfolios[0].metrics.totalReturn),
    );
    expect(await dialog.locator("code").textContent()).toContain(`"from":"${worst.from}","to":"${worst.to}"`);
  });

  test("rolling: one window is not called windows", async () => {
    const page = await pageOf(await rolling(Momentum, { market, window: "2y", step: "5y" }));
    expect(await page.locator("main").textContent()).toMatch(/equal-weight in [01] of 1 window /);
    expect(await page.locator("main").textContent()).not.toContain("1 windows");
    await card(page, "Sharpe in each window").locator("tbody th").click();
    expect(await page.locator("dialog .entry").count()).toBe(3);
  });

  test("sweep: the map has one meaning and a key, and a cell's command gives its figures from any folder", async () => {
    const { page, summary } = await pageOfCommand(
      ...["sweep", join(folderWith({ "it's sized.ts": SIZED }), "it's sized.ts"), "--symbols", "SIM01,SIM02"],
      ...[
        "--param",
        "a=0.1,0.4,20",
        "--param",
        "b=0.1,0.5",
        "--metric",
        "volatility",
        "--fee-bps",
        "9",
        "--threads",
        "1",
      ],
    );
    const map = card(page, "Volatility by parameter");
    const runAt = (a, b) => summary.runs.find(({ parameters }) => parameters.a === a && parameters.b === b);
    const volatilities = (a) => [0.1, 0.5].map((b) => formatPercent(runAt(a, b).metrics.volatility));
    expect(await rowsOf(map)).toEqual([
      ["0.1", ...volatilities(0.1)],
      ["0.4", ...volatilities(0.4)],
      ["20", "failed", "failed"],
    ]);
    const [best, , , worst] = await map
      .locator("td")
      .evaluateAll((cells) => cells.map((cell) => cell.outerHTML));
    expect(best).toMatch(/--colour-0.*data-flag="best"/);
    expect(worst).toContain("--colour-4");
    expect(await map.locator(".scale").textContent()).toBe(
      `${volatilities(0.1)[0]} (better)${volatilities(0.4)[1]} (worse)`,
    );
    expect(await page.locator(".is-lead").textContent()).toContain(
      "the best run by volatility on half of the days",
    );

    await map.locator(".link").nth(3).press("Enter");
    const dialog = page.locator("dialog");
    expect(await dialog.locator(".entry").count()).toBe(4);
    expect((await rowsOf(dialog))[0].slice(1)).toEqual(figuresOf(runAt(0.4, 0.5).metrics));
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await dialog.getByText("Copy").click();
    await dialog.getByText("Copied").waitFor();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    const { portfolios } = JSON.parse(execSync(`${command} --json`, { cwd: tmpdir(), stdio: "pipe" }));
    expect(portfolios[0]).toMatchObject(runAt(0.4, 0.5).metrics);
  });

  test("sweep: runs that are all alike are not overfit, and the baselines and their notes are not lost", async () => {
    const idle = ({ spare }) => ({ name: `spare ${spare}`, portfolio: new FixedWeights({ S0: 0.1 }) });
    const result = await sweep(idle, { market, grid: { spare: [1, 2, 3] }, metric: "cagr", cash: 2000 });
    const page = await pageOf(result);
    const verdict = await page.locator("#verdict").textContent();
    for (const text of [verdict, formatSweep(result)]) {
      expect(text).toMatch(/The parameter spare made no difference.*the best run loses to equal-weight/s);
      expect(text).not.toContain("likely overfit");
    }
    const notes = result.baselines.flatMap(({ name, notes, note }) =>
      note ? [] : notes.map((text) => `${name}: ${text}`),
    );
    expect(notes).not.toEqual([]);
    for (const note of notes) expect(verdict).toContain(note);
  });

  test("sweep: the runs sort by any column, and are filtered by name=value", async () => {
    const result = await sweep(Momentum, {
      market,
      grid: { bars: [1, 2, 3, 5, 10, 11, 21, 100], top: [1, 2, 3] },
      baselines: false,
    });
    const table = card(await pageOf(result), "Ranked by Sharpe");
    await table.getByLabel("Filter").fill("top=1");
    await table.getByRole("button", { name: "bars" }).click();
    expect((await rowsOf(table)).map((row) => row.slice(1, 3).join())).toEqual(
      [1, 2, 3, 5, 10, 11, 21, 100].map((bars) => `${bars},1`),
    );
    await table.getByLabel("Filter").fill("");
    await table.getByRole("button", { name: "Return" }).press("Enter");
    const returns = result.runs.map(({ metrics }) => metrics.totalReturn).sort((a, b) => b - a);
    expect((await rowsOf(table)).map((row) => row[3])).toEqual(
      returns.slice(0, 12).map((value) => formatPercent(value)),
    );
  });

  test("walk-forward: the metric that chose is shown, and each fold has its own curves and models", async () => {
    class Charted extends Momentum {
      constructor() {
        super();
        const lines = [{ name: "bars", values: market.dates.map(() => this.bars) }];
        this.alphas[0].charts = () => [{ kind: "lines", title: "Setting", dates: market.dates, lines }];
      }
    }
    const result = await walkForward(Charted, {
      market,
      grid: { bars: [5, 20, 60] },
      train: "6m",
      test: "6m",
      metric: "turnover",
    });
    const { folds, spells, inSample, outOfSample } = result;
    const page = await pageOf(result);
    expect(await page.locator("#folds .is-lead").textContent()).toContain(
      `Turnover/y was ${formatPercent(inSample, 0)} in sample and ${formatPercent(outOfSample, 0)} out of sample`,
    );
    const spans = await card(page, "Timeline")
      .locator(".span")
      .evaluateAll((all) => all.map(({ title }) => title));
    expect(spans).toEqual(
      folds.flatMap(({ train, test }) => [train, test].map(({ from, to }) => `${from} to ${to}`)),
    );

    const models = page.locator("#what-the-models-saw");
    expect(spells.length).toBeGreaterThan(1);
    for (const { from, to, parameters } of spells) {
      await models.getByRole("button", { name: `${from} to ${to}` }).click();
      expect(await models.locator(".place, .entry b").allTextContents()).toEqual([
        to,
        String(parameters.bars),
      ]);
    }
    await card(page, "In sample against out of sample").locator("tbody tr").nth(1).click();
    expect(await page.locator("dialog .entry b").first().textContent()).toBe(
      formatPercent(folds[1].outOfSample.totalReturn),
    );
    await page.keyboard.press("Escape");
    await page.setViewportSize(PHONE.viewport);
    await expect
      .poll(() => headingsInView(card(page, "In sample against out of sample")))
      .toContain("Turnover/y out");
  });
});
