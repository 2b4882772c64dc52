import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { searchFolder } from "../support/searches.js";

const SWEEP = "sweep strategy.ts --data data --json --param bars=10..15";
const WAIT = { timeout: 60_000 };

test("one thread and two give the same bytes, and report the failed run", async () => {
  const { run, runWarm } = searchFolder();
  const [one, two] = [await runWarm(`${SWEEP} --threads 1`), await run(`${SWEEP} --threads 2`)];
  expect(two).toEqual(one);
  expect(one).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^The run bars=13 failed: Unlucky\.\nnote: market-cap: No symbol[^\n]*\n$/),
  });
  const { runs, failures } = JSON.parse(one.stdout);
  expect(runs.map(({ parameters }) => parameters.bars).sort()).toEqual([10, 11, 12, 14, 15]);
  expect(failures).toEqual([{ parameters: { bars: 13 }, error: "Unlucky." }]);
});

test("a run that ends its thread fails alone", async () => {
  const { stdout } = await searchFolder().runWarm(
    "sweep strategy.ts --data data --json --param bars=65..68 --threads 2",
  );
  expect(JSON.parse(stdout)).toMatchObject({ runs: { length: 3 }, failures: [{ parameters: { bars: 66 } }] });
});

test("a strategy that cannot load on a thread stops the search with its error", async () => {
  const tilt = `import { isMainThread } from "node:worker_threads";
    if (!isMainThread) throw new Error("No threads.");
    export const tilt = () => 0.2;`;
  const result = await searchFolder({ "lib/tilt.ts": tilt }).runWarm(`${SWEEP} --threads 2`);
  expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("No threads.") });
});

test("a killed sweep resumes, and loses and repeats no finished run", async () => {
  const { runWarm, start, started } = searchFolder();
  const whole = await runWarm(`${SWEEP} --threads 1`, { RUN_LOG: "" });
  const killed = start(`${SWEEP} --threads 1 --out out`, { NODE_OPTIONS: "--title=12" });
  await vi.waitFor(() => expect(started()).toContain(12), WAIT);
  await killed.kill();
  const resumed = await runWarm(`${SWEEP} --threads 1 --out out`);
  expect(resumed.stderr).toContain("Resuming: 2 of 6 runs");
  expect(started()).toEqual([10, 11, 12, 12, 13, 14, 15]);
  expect(resumed.stdout).toBe(whole.stdout);
});

test("a change to an imported or named file, the data or an option starts afresh and keeps the old runs", async () => {
  const { cwd, run, runWarm, started } = searchFolder({ "data/views.csv": "old" });
  appendFileSync(join(cwd, "lib/tilt.ts"), 'export const views = "views.csv";');
  const line = "sweep strategy.ts --data data --no-baselines --param bars=10 --out out";
  await runWarm(line);
  await runWarm(`${line} --fee-bps 2`);
  for (const [file, from, to, runAgain] of [
    ["data/views.csv", "old", "new", runWarm],
    ["data/prices.csv", "S3", "S4", runWarm],
    ["lib/tilt.ts", "0.4", "0.3", run],
  ]) {
    writeFileSync(join(cwd, file), readFileSync(join(cwd, file), "utf8").replace(from, to));
    await runAgain(line);
  }
  expect(started()).toHaveLength(5);
  expect(readdirSync(join(cwd, "out/runs"))).toHaveLength(5);
});

test("a change to a file that a parameter names repeats only the runs that name it", async () => {
  const { cwd, run, runWarm, started } = searchFolder({ "a.views": "old", "data/b.views": "old" });
  const line = "sweep strategy.ts --data data --no-baselines --param file=a.views,b.views --out out";
  await runWarm(line);
  writeFileSync(join(cwd, "data/b.views"), "new");
  expect((await run(line)).stderr).toContain("Resuming: 1 of 2 runs");
  expect(started()).toHaveLength(3);
});

test.each([1, 2])(
  "on %i threads, a run is resumed only while all that it read is the same",
  async (threads) => {
    const tilt = `import { readFileSync } from "node:fs";
    const read = (name) => Number(readFileSync(["data", "own", name].join("/"), "utf8"));
    const atLoad = read("a");
    let kept;
    export const tilt = (move) => (move > 0 ? atLoad + (kept ??= read("b")) + Number(process.env.TILT) : 0.1);`;
    const { cwd, run, runWarm } = searchFolder({
      "lib/tilt.ts": tilt,
      "data/own/a": "0.1",
      "data/own/b": "0.1",
    });
    const line = `sweep strategy.ts --data data --no-baselines --param bars=10,11 --threads ${threads} --out out`;
    const resumes = async (TILT, how = run) => /Resuming: (\d)/.exec((await how(line, { TILT })).stderr)?.[1];
    expect([await resumes("0", runWarm), await resumes("0.1"), await resumes("0")]).toEqual([
      undefined,
      undefined,
      "2",
    ]);
    writeFileSync(join(cwd, threads === 1 ? "data/own/b" : "data/own/a"), "0.2");
    expect(await resumes("0")).toBeUndefined();
  },
);

test("what a strategy keeps from its first construction counts as read by every run", async () => {
  const { cwd, run, runWarm } = searchFolder({
    "strategy.ts": `import { readFileSync } from "node:fs";
      import { FixedWeights, Strategy } from "credence";
      let pick;
      export default class extends Strategy {
        portfolio = new FixedWeights({ [(pick ??= readFileSync("pick", "utf8"))]: this.parameter("k", 1) });
      }`,
    pick: "S0",
  });
  const line = "sweep strategy.ts --data data --no-baselines --param k=0.5,1";
  await runWarm(`${line} --out out`);
  writeFileSync(join(cwd, "pick"), "S1");
  expect((await run(`${line} --out out`)).stdout).toBe((await run(line)).stdout);
});

test("a promise that never settles gives the same error on threads as without", async () => {
  const { run } = searchFolder({
    "strategy.ts": `import { Strategy } from "credence";
      export default class extends Strategy {
        bars = this.parameter("bars", 1);
        alphas = [{ name: "a", update: () => new Promise(() => {}) }];
      }`,
  });
  const [alone, threaded] = await Promise.all([1, 2].map((threads) => run(`${SWEEP} --threads ${threads}`)));
  expect(alone).toMatchObject({ status: 1, stderr: expect.stringContaining("nothing is left to settle") });
  expect(threaded).toEqual(alone);
});

test("a rolling window's JSON is that of run on its dates", async () => {
  const { cwd, runWarm } = searchFolder();
  const { stdout } = await runWarm(
    "rolling strategy.ts --data data --param bars=30 --window 4m --step 2m --range dip=2021-03-01..2021-04-01 --json --out out",
  );
  const { windows } = JSON.parse(stdout);
  expect(windows.map(({ name }) => name)).toEqual([undefined, undefined, "dip"]);
  const { from, to, portfolios } = windows[1];
  const alone = await runWarm(`run strategy.ts --data data --param bars=30 --from ${from} --to ${to} --json`);
  expect(portfolios).toEqual(
    JSON.parse(alone.stdout).portfolios.map(({ alphas, againstMarket, ...figures }) => figures),
  );
  expect(readFileSync(join(cwd, "out/windows.csv"), "utf8").trim().split("\n")).toHaveLength(1 + 3 * 4);
});

test("walk-forward prints its folds beside the baselines, and writes the curve", async () => {
  const { cwd, runWarm } = searchFolder();
  const { stdout } = await runWarm(
    "walk-forward strategy.ts --data data --param bars=10,30 --train 3m --test 3m --out out",
  );
  expect(readFileSync(join(cwd, "out/report.html"), "utf8")).toContain("walk-forward");
  expect(stdout).toMatch(/bars +Sharpe in sample +out of sample[\s\S]*equal-weight/);
  const { folds, portfolios } = JSON.parse(readFileSync(join(cwd, "out/summary.json"), "utf8"));
  expect([folds.length, portfolios.length]).toEqual([2, 4]);
  expect(readFileSync(join(cwd, "out/equity.csv"), "utf8").split("\n")[1]).toContain(
    `${folds[0].test.from},1000000`,
  );
});

test("orders gives the data's date, as a table or as CSV, sells what is outside --symbols, and needs the cash", async () => {
  const { runWarm } = searchFolder({ "holdings.csv": "symbol,quantity\ns0,500\n" });
  const line = "orders strategy.ts --data data --holdings holdings.csv";
  const [table, csv, refused] = [
    await runWarm(`${line} --cash 0`),
    await runWarm(`${line} --cash 0 --csv --symbols S1`),
    await runWarm(line),
  ];
  expect(table.stdout).toMatch(/on data up to 2021-08-13[\s\S]*sell +S0[\s\S]*No order has been placed/);
  expect(csv.stdout).toMatch(/^date,symbol,side,quantity,price,cost,target\n2021-08-13,S0,sell,-500,/);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("--cash") });
});
