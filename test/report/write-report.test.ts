import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { marketHash } from "../../src/data/market-hash.js";
import {
  backtest,
  compare,
  FixedWeights,
  InputError,
  InsightWeighting,
  marketFromArrays,
  rolling,
  Strategy,
  sampleMarket,
  sweep,
  walkForward,
  writeReport,
} from "../../src/index.js";
import { writeOutputFolder } from "../../src/report/output-folder.js";
import { runCommand } from "../support/command.js";
import { credence, folderWith, projectPath } from "../support/files.js";
import { strategyWith } from "../support/runs.js";
import { randomCloses } from "../support/searches.js";
import { MARKUP, pageDataAt, reportOn, reportsNaming, smallMarket, trend, trendStrategy } from "./support.js";

const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
const RUN = ["run", "strategies/momentum.ts", "--symbols", "SIM01,SIM02", "--from", "2022-01-03"];

test("the command prints the page's path, and the page says how to repeat it, in the same bytes each time", async () => {
  const [first, second] = [folderWith(), folderWith()];
  const { stderr } = await runCommand([...RUN, "--seed", "7", "--out", first]);
  credence([...RUN, "--json", "--seed", "7", `--out=${second}`]);
  expect(stderr).toContain(join(first, "report.html"));
  expect(contentsOf(second)).toEqual(contentsOf(first));
  const [{ text }, { facts }] = pageDataAt(join(first, "report.html")).sections.at(-1).blocks;
  expect(text.split(" && ")[1]).toBe(`node dist/cli.js ${RUN.join(" ")} --seed 7`);
  expect(Object.fromEntries(facts)).toMatchObject({
    Seed: "7",
    "Data hash": marketHash(sampleMarket()),
    Version: `Credence ${JSON.parse(readFileSync(projectPath("package.json"), "utf8")).version}`,
  });
});

test("equity.csv has the benchmark, and a long file is written whole from its pieces", async () => {
  const daily = strategyWith({
    alphas: [trend("fast", 21)],
    portfolio: new InsightWeighting(),
    rebalance: "daily",
  });
  const { folder, comparison } = await reportOn(daily, {
    market: smallMarket,
    benchmark: "INDEX",
    baselines: false,
  });
  const lines = (name) => readFileSync(join(folder, name), "utf8").trimEnd().split("\n");
  expect(lines("equity.csv")[0]).toBe("date,Tested (simulated),INDEX");
  expect(Number(lines("equity.csv").at(-1).split(",")[2])).toBe(comparison.benchmark.equity.at(-1));
  const { insights } = comparison.portfolios[0];
  expect(insights.length).toBeGreaterThan(5000);
  expect(
    lines("insights.csv")
      .slice(1)
      .map((line) => line.split(",", 3).join()),
  ).toEqual(insights.map(({ date, alpha, symbol }) => [date, alpha, symbol].join()));
});

test("the page carries uPlot's licence", async () => {
  const { path } = await reportOn(trendStrategy(), { market: smallMarket, baselines: false });
  const licence = readFileSync(projectPath("node_modules/uplot/LICENSE"), "utf8");
  const words = (text) => text.split(/\s+/).join(" ").trim();
  expect(words(readFileSync(path, "utf8")).includes(words(licence))).toBe(true);
});

test.each([
  ["=cmd()", "'=cmd()"],
  [MARKUP, `"${MARKUP.replaceAll('"', '""')}"`],
])("%s stays text in every CSV and in the page's data", async (text, cell) => {
  const folder = folderWith();
  const written = {};
  for await (const path of reportsNaming(text, folder)) {
    expect(pageDataAt(path).title).toBe(text);
    Object.assign(written, contentsOf(folder));
  }
  const files = Object.entries(written).filter(([name]) => name.endsWith(".csv"));
  expect(files).toHaveLength(11);
  for (const [name, csv] of files) {
    if (name !== "round-trips.csv") expect(csv, name).toContain(cell);
    expect(csv.replaceAll(cell, ""), name).not.toContain(text.slice(0, 6));
  }
});

test("the user's own files stay, and one with a name of ours stops the run", async () => {
  const folder = folderWith({ "notes.txt": "mine", "report.html": "mine too" });
  const { status, stderr } = await runCommand([...RUN, "--out", folder]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("report.html was not written by Credence")]);
  expect(contentsOf(folder)).toEqual({ "notes.txt": "mine", "report.html": "mine too" });
  rmSync(join(folder, "report.html"));
  for (const _ of ["first", "again"]) expect((await runCommand([...RUN, "--out", folder])).status).toBe(0);
  expect(contentsOf(folder)["notes.txt"]).toBe("mine");
});

test("a strategy that throws leaves the previous results whole", async () => {
  const { folder } = await reportOn(trendStrategy(), { market: smallMarket, baselines: false });
  const before = contentsOf(folder);
  const file = join(folderWith(), "broken.ts");
  writeFileSync(
    file,
    `import { Strategy } from "credence";
     export default class extends Strategy { alphas = [{ name: "a", update() { throw new Error("broke"); } }]; }`,
  );
  expect(await runCommand(["run", file, "--out", folder])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("broke"),
  });
  expect(contentsOf(folder)).toEqual(before);
});

test("a write that fails leaves the previous results whole", () => {
  const folder = folderWith();
  writeOutputFolder(folder, { run: 1 }, { "a.csv": "old" });
  const before = contentsOf(folder);
  expect(() =>
    writeOutputFolder(folder, { run: 2 }, { "a.csv": "new", [`d/${"b".repeat(300)}.csv`]: "" }),
  ).toThrow("ENAMETOOLONG");
  expect(contentsOf(folder)).toEqual(before);
});

test("a folder in the place of one of our files is refused before any is replaced", () => {
  const folder = folderWith();
  writeOutputFolder(folder, { run: 1 }, { "a.csv": "old" });
  rmSync(join(folder, "a.csv"));
  mkdirSync(join(folder, "a.csv"));
  expect(() => writeOutputFolder(folder, { run: 2 }, { "a.csv": "new" })).toThrow(InputError);
  expect(JSON.parse(readFileSync(join(folder, "summary.json"), "utf8")).run).toBe(1);
});

test("a result replaces the whole of the last, but not stored runs, belief files or the user's own", () => {
  const folder = folderWith({ "runs/stored.jsonl": "runs", "trades.csv": "mine" });
  writeOutputFolder(folder, {}, { "beliefs.csv": "views" });
  writeOutputFolder(folder, {}, { "equity.csv": "run", "report.html": "run" });
  writeOutputFolder(folder, {}, { "orders.csv": "orders" });
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual([
    "beliefs.csv",
    "orders.csv",
    "runs",
    join("runs", "stored.jsonl"),
    "summary.json",
    "trades.csv",
  ]);
  writeOutputFolder(folder, {}, { "beliefs.csv": "newer views" });
  writeFileSync(join(folder, "equity.csv"), "mine now");
  expect(() => writeOutputFolder(folder, {}, { "equity.csv": "" })).toThrow("not written by Credence");
});

class Short extends Strategy {
  limit = this.parameter("beta", Infinity);
  portfolio = new FixedWeights({ [this.parameter("symbol", "A")]: this.parameter("weight", -1) });
}

test("each result records the options that it ran with, an infinite parameter, and that it is simulated", async () => {
  const options = {
    market: smallMarket,
    feeBps: 3,
    seed: 9,
    baselines: false,
    param: { symbol: "SIM01", weight: 1 },
  };
  const grid = { beta: [Infinity] };
  for (const [result, file] of [
    [await compare(Short, options), "equity.csv"],
    [await rolling(Short, options), "windows.csv"],
    [await sweep(Short, { ...options, grid }), "runs.csv"],
    [await walkForward(Short, { ...options, grid }), "folds.csv"],
  ]) {
    const folder = folderWith();
    const { facts } = pageDataAt(writeReport(folder, result)).sections.at(-1).blocks[0];
    expect(Object.fromEntries(facts)).toMatchObject({
      Costs: "fee 3 bp, slippage 5 bp, borrowing 30 bp a year",
      Seed: "9",
    });
    expect(JSON.stringify(result.conditions)).not.toContain("securities");
    const contents = contentsOf(folder);
    expect(contents["summary.json"]).toContain('"beta": "Infinity"');
    expect(contents[file].split("\n")[0]).toContain("simulated");
  }
});

test("searches of async alphas that are ruined, on closes without caps, give whole reports", async () => {
  const closes = randomCloses(2, 420);
  const market = marketFromArrays({
    A: closes.S0.map((close, day) => (day < 350 ? close : 4 * close)),
    B: closes.S1,
  });
  class Waiting extends Short {
    alphas = [{ name: "later", update: async () => [{ symbol: "B", score: 1 }] }];
  }
  const grid = { beta: [2] };
  const walk = await walkForward(Waiting, { market, grid, train: "1m", test: "1m" });
  expect(new Set(Object.values(walk.folds.at(-1).outOfSample))).toEqual(new Set([null]));
  const folder = folderWith();
  for (const result of [
    walk,
    await rolling(Waiting, { market, window: "6m" }),
    await sweep(Waiting, { market, grid, benchmark: "B" }),
  ]) {
    const page = JSON.stringify(pageDataAt(writeReport(folder, result)));
    expect(page).toContain("Equity ran out");
    expect(page).toContain("No symbol has a market cap");
    expect(page).not.toMatch(/NaN|undefined|too few days/);
  }
  expect(contentsOf(folder)["runs.csv"]).toMatch(/^param\.beta,.*,beta,/);
});

test("what is not a result, and a folder without a name, get clear errors", async () => {
  const alone = await backtest(trendStrategy(), { market: smallMarket });
  expect(() => writeReport(folderWith(), alone)).toThrow("use compare");
  expect(() => writeReport(alone as never, "results" as never)).toThrow("takes a folder, and then");
  expect(() => writeOutputFolder("", {}, {})).toThrow("no name");
});
