import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { marketHash } from "../../src/data/market-hash.js";
import { backtest, InputError, sampleMarket, writeReport } from "../../src/index.js";
import { writeOutputFolder } from "../../src/report/output-folder.js";
import { credence, folderWith, projectPath } from "../support/files.js";
import { MARKUP, pageDataAt, reportOn, reportsNaming, smallMarket, trendStrategy } from "./support.js";

const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
const RUN = ["run", "strategies/momentum.ts", "--symbols", "SIM01,SIM02", "--from", "2022-01-03"];

test("the command prints the page's path, and the page says how to repeat it, in the same bytes each time", () => {
  const [first, second] = [folderWith(), folderWith()];
  const { stderr } = credence([...RUN, "--seed", "7", "--out", first]);
  credence([...RUN, "--json", "--seed", "7", `--out=${second}`]);
  expect(stderr).toContain(join(first, "report.html"));
  expect(contentsOf(second)).toEqual(contentsOf(first));
  expect(
    Object.fromEntries(pageDataAt(join(first, "report.html")).sections.at(-1).blocks[0].facts),
  ).toMatchObject({
    Command: `credence ${RUN.join(" ")} --seed 7`,
    Seed: "7",
    "Data hash": marketHash(sampleMarket()),
    Version: `Credence ${JSON.parse(readFileSync(projectPath("package.json"), "utf8")).version}`,
  });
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
  for await (const path of reportsNaming(text, folder)) expect(pageDataAt(path).title).toBe(text);
  const files = Object.entries(contentsOf(folder)).filter(([name]) => name.endsWith(".csv"));
  expect(files).toHaveLength(7);
  for (const [name, csv] of files) {
    expect(csv, name).toContain(cell);
    expect(csv.replaceAll(cell, ""), name).not.toContain(text.slice(0, 6));
  }
});

test("the user's own files stay, and one with a name of ours stops the run", () => {
  const folder = folderWith({ "notes.txt": "mine", "report.html": "mine too" });
  const { status, stderr } = credence([...RUN, "--out", folder]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("report.html was not written by Credence")]);
  expect(contentsOf(folder)).toEqual({ "notes.txt": "mine", "report.html": "mine too" });
  rmSync(join(folder, "report.html"));
  for (const _ of ["first", "again"]) expect(credence([...RUN, "--out", folder]).status).toBe(0);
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
  expect(credence(["run", file, "--out", folder])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("broke"),
  });
  expect(contentsOf(folder)).toEqual(before);
});

test("a write that fails leaves the previous results whole", () => {
  const folder = folderWith();
  writeOutputFolder(folder, { run: 1 }, { "a.csv": "old" });
  const before = contentsOf(folder);
  expect(() => writeOutputFolder(folder, { run: 2 }, { "a.csv": "new", "nowhere/b.csv": "" })).toThrow(
    "ENOENT",
  );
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

test("one command's files outlast another's, and can be replaced later", () => {
  const folder = folderWith({ "mine.csv": "mine" });
  writeOutputFolder(folder, {}, { "equity.csv": "run" });
  writeOutputFolder(folder, {}, { "runs.csv": "sweep" });
  writeOutputFolder(folder, {}, { "equity.csv": "run again" });
  expect(contentsOf(folder)).toMatchObject({
    "mine.csv": "mine",
    "runs.csv": "sweep",
    "equity.csv": "run again",
  });
});

test("what is not a result, or lacks its options, gets a clear error", async () => {
  const options = { market: smallMarket, baselines: false };
  const { comparison, folder } = await reportOn(trendStrategy(), options);
  const alone = await backtest(trendStrategy(), { market: smallMarket });
  expect(() => writeReport(folder, alone, options)).toThrow("use compare");
  expect(() => writeReport(folder, comparison)).toThrow(/market/);
  expect(() => writeReport(folder, comparison, { market: sampleMarket({ years: 1 }) })).toThrow(InputError);
});
