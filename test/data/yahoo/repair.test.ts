import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { loadMarket } from "../../../src/data/load-market.js";
import { folderWith } from "../../support/files.js";
import { dataPath, describeWithData } from "../../support/needs.js";
import { totalReturn } from "../support.js";
import { json, seconds, weekdays } from "./fake-yahoo.js";
import { fetchAll, rowsOf } from "./support.js";

/** Answers for the symbol A with these rows, which are in Yahoo's own terms. */
const replay = (rows, meta) => (url) => {
  if (!url.pathname.endsWith("/chart/A")) return undefined;
  const column = (name) => rows.map((row) => row[name] ?? row.close);
  const stamp = ({ date }) => seconds(date) + 12 * 3600;
  const events = (name, fields) =>
    Object.fromEntries(
      rows.filter((row) => row[name]).map((row) => [stamp(row), { date: stamp(row), ...fields(row) }]),
    );
  const result = {
    meta: { currency: "GBp", exchangeTimezoneName: "Europe/London", ...meta },
    timestamp: rows.map(stamp),
    indicators: {
      quote: [
        Object.fromEntries(["open", "high", "low", "close", "volume"].map((name) => [name, column(name)])),
      ],
    },
    events: {
      dividends: events("dividend", (row) => ({ amount: row.dividend, currency: row.paidIn })),
      splits: events("split", (row) => ({ numerator: row.split, denominator: 1 })),
    },
  };
  return json({ chart: { result: [result], error: null } });
};

const fetchRows = (rows, { meta, others, ...options } = {}) =>
  fetchAll({ ...others }, { symbols: ["A"], intercept: replay(rows, meta), ...options });

const right = Object.keys(weekdays("2023-01-02", "2023-06-30")).map((date, at) => ({
  date,
  close: 500 + 3 * Math.sin(at * 2),
  volume: 1000 + 50 * (at % 3),
  dividend: at % 40 === 20 ? 4 : 0,
  split: at === 70 ? 2 : 0,
}));
const altered = (from, until, change) =>
  right.map((row, at) => (at >= from && at < until ? { ...row, ...change(row) } : row));
const scaled = (factor) => (row) => ({
  close: row.close * factor,
  volume: row.volume / factor,
  dividend: row.dividend * factor,
});

test.each([
  ["one dividend", altered(60, 61, () => ({ dividend: 400 })), /100 times too large: 400 on 2023-03-27/],
  ["every dividend", altered(0, 999, (row) => ({ dividend: row.dividend * 100 })), /100 times too large/],
  ["a week in pounds", altered(30, 35, (row) => ({ close: row.close / 100 })), /5 days from 2023-02-13/],
  ["the last days in pounds", altered(127, 999, (row) => ({ close: row.close / 100 })), /3 days/],
  ["an open alone", altered(9, 10, (row) => ({ open: row.close * 100 })), /On 2023-01-13, prices were 100/],
  ["a split that was not applied", altered(0, 70, scaled(2)), /split of 2023-04-10 was not applied/],
  ["one applied from a day early", altered(0, 69, scaled(2)), /not applied/],
  ["one that a few days lack", altered(64, 70, scaled(2)), /6 days.*not applied/],
  ["one that was applied twice", altered(0, 70, scaled(0.5)), /applied twice/],
])("Yahoo's error in %s is repaired, said and kept", async (_, rows, note) => {
  const { out, outcomes } = await fetchRows(rows);
  const sound = await fetchRows(right);
  expect(rowsOf(out, "prices/A.csv")).toEqual(rowsOf(sound.out, "prices/A.csv"));
  expect(outcomes[0].notes.join(" ")).toMatch(note);
  const originals = rowsOf(out, "originals/prices/A.csv");
  expect(rowsOf(out, "prices/A.csv")).not.toContainEqual(originals[0]);
  expect(existsSync(join(sound.out, "originals"))).toBe(false);
});

test("a split that Yahoo does not list is refused, until actions.csv settles it", async () => {
  const rows = altered(0, 30, scaled(3));
  const { out, outcomes } = await fetchRows(rows);
  expect(outcomes[0].error).toMatch(/On 2023-02-13, A closes at .*"2023-02-13,A,3"/);
  expect(existsSync(join(out, "prices"))).toBe(false);
  const settled = await fetchRows(rows, {
    out: folderWith({ "actions.csv": "date,symbol,split\n2023-02-13,A,3\n" }),
  });
  const returns = await Promise.all(
    [settled, await fetchRows(right)].map(async ({ out }) =>
      totalReturn((await loadMarket(out)).securities[0]),
    ),
  );
  expect(returns[0]).toBeCloseTo(returns[1], 5);
});

test("a dividend in dollars is converted to the stock's pounds, or refused without a rate", async () => {
  const rows = altered(100, 101, () => ({ dividend: 0.05, paidIn: "USD" }));
  const others = { "USDGBP=X": { closes: weekdays("2023-01-02", "2023-06-30", () => 0.8), opensAt: 0 } };
  const { out } = await fetchRows(rows, { others });
  expect(rowsOf(out, "prices/A.csv")[100].dividend).toBe(0.04);
  expect((await fetchRows(rows)).outcomes[0].error).toMatch(/paid 0.05 USD on 2023-05-22.*no rate/);
});

describeWithData("histories that Yahoo got wrong, or that only look wrong", () => {
  const readRows = (file) => {
    const [, ...lines] = gunzipSync(readFileSync(file)).toString().trim().split("\n");
    return lines
      .map((line) => line.split(","))
      .map(([date, ...cells]) => {
        const [open, high, low, close, , volume, dividend, split] = cells.map((cell) => Number(cell));
        return { date: date.slice(0, 10), open, high, low, close, volume, dividend, split };
      })
      .sort((a, b) => a.date.localeCompare(b.date));
  };
  const outcome = (source) =>
    loadMarket(source, { cache: false }).then(
      ({ securities }) => totalReturn(securities[0]),
      (error) => error.name,
    );

  test.each([
    ["PSH-L-1d-bad-div", 0.255, "loads", "repaired"],
    ["KME-MI-1d-bad-div", 0.779, "stops", "repaired"],
    ["REL-L-1d-bad-div", 0.577, "loads", "repaired"],
    ["ELCO-L-1d-bad-div", 0.563, "stops", "repaired"],
    ["CLC-L-1d-bad-div", 0.09, "stops", "repaired"],
    ["4063-T-1d-bad-stock-split", 0.035, "stops", "repaired"],
    ["SPM-MI-1d-bad-stock-split", -0.526, "stops", "refused"],
    ["AET-L-1d-100x-error", 0, "stops", "repaired"],
    ["JENYX-1d-cg-double-count", 0.513, "loads", "untouched"],
    ["CALM-1d-no-bad-divs", 1.203, "loads", "untouched"],
    ["HSBK-IL-1d-no-bad-divs", 0.57, "loads", "untouched"],
    ["KMR-L-1d-no-bad-divs", 0.056, "loads", "untouched"],
  ])("%s returns %s: as a file it %s, and fetched it is %s", async (name, total, asFile, fetched) => {
    const file = dataPath("yahoo-faults", `${name}.csv.gz`);
    const near = expect.toSatisfy((value) => Math.abs(value - total) < 0.03);
    expect(await outcome(file)).toEqual(asFile === "loads" ? near : "InputError");
    const meta = { currency: name.includes("-L-") ? "GBP" : "USD" };
    const { out, outcomes } = await fetchRows(readRows(file), { meta });
    expect(await outcome(out)).toEqual(fetched === "refused" ? "InputError" : near);
    expect(outcomes[0].status).toBe(fetched === "refused" ? "failed" : "added");
    expect(existsSync(join(out, "originals"))).toBe(fetched === "repaired");
  });
});
