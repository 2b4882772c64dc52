// What the last release stored still opens. Its tuned model is opened in learn/text/tune.test.ts, and the samples of
// its manual run in docs.test.ts.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fetchYahoo, loadMarket } from "../src/index.js";
import { parseRuns } from "../src/research/jobs/run-store.js";
import { fakeYahoo } from "./data/yahoo/fake-yahoo.js";
import { runCommand } from "./support/command.js";
import { folderWith, projectPath } from "./support/files.js";

const stored = unzipSync(readFileSync(projectPath("test/fixtures/release-0.1.0.zip")));
const read = (file) => strFromU8(stored[file]);
const FLAGS = ["strategy.ts", "--data", "data", "--no-baselines", "--fractional"];

describe("what it stored", () => {
  test("a fetched folder loads whole, and is brought up to date", async () => {
    const out = join(folderWith(stored), "data");
    const before = await loadMarket(out);
    expect(before.dates).toHaveLength(read("data/prices/A.csv").trim().split("\n").length - 1);
    expect(before.series.map(({ name }) => name)).toEqual(["SPY"]);
    expect(before.securities.map(({ actions }) => actions)).toMatchObject([
      [{ split: 2 }],
      [{ dividend: 0.5 }],
    ]);
    const { outcomes } = await fetchYahoo({
      out,
      to: "2020-05-29",
      fetch: fakeYahoo(JSON.parse(read("yahoo.json"))),
    });
    expect(outcomes.map(({ newBars }) => newBars)).toEqual([21, 21, 21]);
    const after = await loadMarket(out);
    expect(after.securities[0].close.subarray(0, before.dates.length)).toEqual(before.securities[0].close);
  });

  test("a results folder is replaced by a run that gives the same figures", async () => {
    const cwd = folderWith(stored);
    expect(
      (await runCommand(["run", ...FLAGS, "--benchmark", "SPY", "--out", "results"], { cwd })).status,
    ).toBe(0);
    const [now, then] = [
      readFileSync(join(cwd, "results/summary.json"), "utf8"),
      read("results/summary.json"),
    ].map((text) => JSON.parse(text).portfolios[0]);
    for (const metric of ["totalReturn", "sharpe", "turnover", "costs", "beta"])
      expect(now[metric]).toBeCloseTo(then[metric], 9);
  });

  test("a sweep's runs are read, and outlive another sweep into the folder", async () => {
    const cwd = folderWith(stored);
    const [file] = readdirSync(join(cwd, "sweep/runs"));
    const text = read(`sweep/runs/${file}`);
    expect(parseRuns(text).size).toBe(text.trim().split("\n").length - 1);
    expect(
      (await runCommand(["sweep", ...FLAGS, "--param", "a=0.2,0.4", "--out", "sweep"], { cwd })).status,
    ).toBe(0);
    expect(readFileSync(join(cwd, "sweep/runs", file), "utf8").startsWith(text)).toBe(true);
  });
});
