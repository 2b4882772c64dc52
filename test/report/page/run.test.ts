import { expect, test } from "vitest";
import { BlackLitterman, EqualWeight, FixedWeights, marketFromArrays } from "../../../src/index.js";
import { formatNumber, formatPercent } from "../../../src/report/format.js";
import { alphaOf, strategyWith } from "../../support/runs.js";
import { randomCloses } from "../../support/searches.js";
import { reportOn, smallMarket, trend } from "../support.js";
import { card, dateIn, describeInChromium, headingsInView, open, PHONE, pointAt, rowsOf } from "./support.js";

const simplePage = async (options) => {
  const market = marketFromArrays(randomCloses(1, 400));
  const { path, comparison } = await reportOn(strategyWith({ portfolio: new FixedWeights({ S0: 0.3 }) }), {
    market,
  });
  return { page: await open(path, options), comparison };
};
const zoomOf = (page) =>
  page.locator("nav .zoomed").evaluate((chip) => (chip.hidden ? [] : chip.textContent.match(/[\d-]{10}/g)));
const daysBetween = ([from, to]) => (Date.parse(to) - Date.parse(from)) / 86_400_000;

describeInChromium("the page of a run", () => {
  test("cash is drawn, and the words say who led and count rightly", async () => {
    const { page, comparison } = await simplePage();
    const [{ cash, equity }] = comparison.portfolios;
    expect(await card(page, "By symbol").locator(".entry").last().textContent()).toBe(
      `cash${formatPercent(cash.at(-1) / equity.at(-1))}`,
    );
    const { difference } = comparison.significance[0];
    const standing = difference > 0.005 ? "led" : difference < -0.005 ? "trailed" : "was level with";
    expect(await page.locator("#verdict .is-lead").textContent()).toContain(`${standing} equal-weight (`);
    expect(await page.locator("#how-to-repeat-it").textContent()).toContain("1 symbol,");
  });

  test("the keyboard reads and zooms, a drawdown zooms to itself, and a drag may slip off the plot", async () => {
    const { page, comparison } = await simplePage();
    const { dates } = comparison;
    const equity = card(page, "Value at the close");
    await equity.locator(".entry").last().focus();
    for (const key of ["Tab", "Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    expect([await dateIn(equity), await dateIn(card(page, "Drawdown"))]).toEqual([dates[2], dates[2]]);
    await page.keyboard.press("+");
    expect(daysBetween(await zoomOf(page)) / daysBetween([dates[0], dates.at(-1)])).toBeCloseTo(0.5, 1);
    await page.keyboard.press("End");
    expect([await dateIn(equity), (await zoomOf(page))[1]]).toEqual([dates.at(-1), dates.at(-1)]);
    await page.keyboard.press("0");
    expect(await zoomOf(page)).toEqual([]);

    await pointAt(equity, 0.5);
    const middle = await dateIn(equity);
    await page.mouse.down();
    await page.mouse.move(1199, 5, { steps: 2 });
    await page.mouse.up();
    const [from, to] = await zoomOf(page);
    expect([Math.abs(daysBetween([from, middle])) <= 2, to]).toEqual([true, dates.at(-1)]);

    const drawdowns = card(page, "Worst drawdowns of Tested");
    const [peak, , recovery] = (await rowsOf(drawdowns)).find((row) => row[2] !== "not yet");
    await drawdowns.getByRole("button", { name: peak }).press("Enter");
    expect(await zoomOf(page)).toEqual([peak, recovery]);
  });

  test("on a phone, a finger zooms, two pinch, and the menu and the deciding columns stay in view", async () => {
    const { page, comparison } = await simplePage(PHONE);
    expect((await headingsInView(card(page, "Net of costs"))).slice(0, 4)).toEqual([
      "Portfolio",
      "Sharpe",
      "Return",
      "Drawdown",
    ]);
    expect(await headingsInView(card(page, "Worst drawdowns of Tested"))).toContain("Depth");
    const menu = await page.locator(".links").boundingBox();
    const area = card(page, "Drawdown").locator(".u-over");
    await area.evaluate((node) => node.scrollIntoView({ block: "center" }));
    const { x, y, width } = await area.boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = async (start, end) => {
      for (const [type, shares] of [
        ["touchStart", start],
        ["touchMove", end],
        ["touchEnd", []],
      ]) {
        const touchPoints = shares.map((share, id) => ({ id, x: x + share * width, y: y + 40 }));
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      return daysBetween(await zoomOf(page)) / daysBetween([comparison.dates[0], comparison.dates.at(-1)]);
    };
    expect(await touch([0.2], [0.8])).toBeCloseTo(0.6, 1);
    expect(await touch([0.4, 0.6], [0.2, 0.8])).toBeCloseTo(0.2, 1);
    expect((await page.locator(".links").boundingBox()).width).toBe(menu.width);
    await page.locator("nav .zoomed").tap();
    expect(await zoomOf(page)).toEqual([]);
  });

  test("views: the final weight and its parts, the confidence in force, and an alpha that gave none", async () => {
    const halving = {
      adjust: ({ targets }) => new Map([...targets].map(([symbol, weight]) => [symbol, weight / 2])),
    };
    const growing = alphaOf(
      ({ date }) => [{ symbol: "SIM01", score: 1, confidence: Number(date.slice(5, 7)) / 20 }],
      { name: "growing" },
    );
    const strategy = strategyWith(() => ({
      alphas: [growing, alphaOf(() => [], { name: "mute" })],
      portfolio: new BlackLitterman({ calibrate: false }),
      risk: [halving],
    }));
    const { path, comparison } = await reportOn(strategy, {
      market: smallMarket,
      baselines: false,
      from: smallMarket.dates.at(-100),
    });
    const page = await open(path);
    const { attributions, targets } = comparison.portfolios[0];
    expect(await page.locator("#verdict .is-lead").textContent()).toContain("The alpha mute gave no views.");
    expect((await rowsOf(card(page, "Each alpha")))[1].slice(0, 2)).toEqual(["mute", "gave no views"]);

    const { date, symbols, marketWeights, alphas, limitsTilt, riskTilt, prior, posterior } = attributions[2];
    const { weights } = targets.find((day) => day.date === date);
    const picker = card(page, "One rebalance");
    const shown = async () =>
      (await rowsOf(picker)).map((row) => row.filter(Boolean).map((cell) => cell.replace("+", ""))).sort();
    const rowsFrom = (columns) =>
      symbols.map((symbol, i) => [
        symbol,
        ...columns.map((column) => formatPercent(Math.round(column[i] * 10_000) / 10_000, 2)),
      ]);
    await picker.getByLabel("Rebalance", { exact: true }).selectOption(date);
    const final = symbols.map((symbol) => weights.get(symbol) ?? 0);
    expect(await shown()).toEqual(
      rowsFrom([marketWeights, ...alphas.map(({ tilt }) => tilt), limitsTilt, riskTilt, final]),
    );
    await picker.getByRole("button", { name: "Expected returns" }).click();
    expect(await shown()).toEqual(rowsFrom([prior, ...alphas.map(({ shift }) => shift), posterior]));

    const { dates } = comparison;
    const late = dates[dates.indexOf(attributions[3].date) - 3];
    await pointAt(
      card(page, "Confidence"),
      daysBetween([dates[0], late]) / daysBetween([dates[0], dates.at(-1)]),
    );
    expect(await card(page, "Confidence").locator(".place, .entry b").allTextContents()).toEqual([
      date,
      formatPercent(alphas[0].confidence),
    ]);
  });

  test("any symbol opens with all its trades and its profit, and a filter matches whole values", async () => {
    const { S0, ...others } = randomCloses(12, 300);
    const market = marketFromArrays({ EL: S0.slice(0, 40), ...others });
    const strategy = strategyWith({
      alphas: [trend("trend", 5)],
      portfolio: new EqualWeight(),
      rebalance: "daily",
    });
    const { path, comparison } = await reportOn(strategy, { market, baselines: false });
    const page = await open(path);
    const { trades, pnl, metrics } = comparison.portfolios[0];
    const own = trades.filter(({ symbol }) => symbol === "EL");
    expect(trades.length - trades.indexOf(own.at(-1))).toBeGreaterThan(1000);
    expect(await page.locator("#trading .is-lead").textContent()).toContain(
      `Trading cost ${formatNumber(metrics.costsPaid, 0)},`,
    );

    const table = page.locator("#trading .is-tabs");
    await table.getByLabel("Filter").fill("el");
    expect(await table.locator(".pager").textContent()).toContain(`of ${own.length}`);
    await table.getByLabel("Filter").fill("EL side=buy");
    const { date, quantity, price } = own.findLast((trade) => trade.quantity > 0);
    expect((await rowsOf(table))[0].slice(0, 5)).toEqual([
      date,
      "EL",
      "buy",
      formatNumber(quantity, 0),
      formatNumber(price),
    ]);
    await table.getByLabel("Filter").fill("ell");
    expect(await rowsOf(table)).toEqual([]);

    await page.getByLabel("Any symbol").fill("el");
    await page.keyboard.press("Enter");
    const dialog = page.locator("dialog");
    const profit = formatNumber(pnl.find(({ symbol }) => symbol === "EL").pnl, 0);
    expect(await dialog.locator(".is-lead").textContent()).toContain(
      `${profit} after costs, from ${own.length} trades`,
    );
    expect(await dialog.locator("h3").allTextContents()).toEqual([
      "Price and trades",
      "Weight held",
      "Profit so far",
      "Views, as scores",
      "Trades",
    ]);
    await expect.poll(() => dialog.locator("canvas").count()).toBe(4);
  });
});
