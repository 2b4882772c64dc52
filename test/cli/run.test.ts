import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { runCommand } from "../support/command.js";
import { credence, folderWith, projectPath } from "../support/files.js";
import { dataPath, describeWithData } from "../support/needs.js";

const PRICES = "date,A,B\n2020-01-02,10,20\n2020-01-03,10,20\n2020-01-06,11,18\n";
const strategy = (body) =>
  `import * as c from "credence";\nexport default class Mine extends c.Strategy {\n${body}\n}\n`;
const HALF = strategy(
  'portfolio: c.PortfolioModel = new c.FixedWeights({ A: this.parameter("size", 0.5) });',
);

const RUN = ["run", "mine.ts", "--data", "prices.csv", "--no-baselines"];
const folderFor = (source) => folderWith({ "mine.ts": source, "prices.csv": PRICES });

/** Runs a strategy in a folder of its own, far from any install. */
async function runIn(source, ...flags) {
  const cwd = folderFor(source);
  const result = await runCommand([...RUN, ...flags], { cwd });
  return { ...result, read: (file) => readFileSync(join(cwd, file), "utf8") };
}

test("the main job prints four rows and says that the sample is simulated", async () => {
  const { status, stdout } = await runCommand([
    "run",
    "strategies/bayesian-views.ts",
    "--from",
    "2023-01-03",
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Simulated data.*\nBayesianViews .*\nequal-weight .*\nmarket-cap .*\nmarkowitz /s);
  expect(stdout).not.toMatch(/NaN|n\/a/);
});

test("--json is all of stdout, and --out writes the contract's files", async () => {
  const flags = "--json --out out --cash 1000 --fee-bps 100 --slippage-bps 0 --param size=0.2".split(" ");
  const { stdout, read } = await runIn(HALF, ...flags);
  const { portfolios } = JSON.parse(stdout);
  expect(portfolios).toMatchObject([{ name: "Mine", totalReturn: expect.closeTo(0.018, 12) }]);
  expect(JSON.parse(read("out/summary.json"))).toMatchObject({
    portfolios,
    parameters: { size: 0.2 },
    simulated: false,
  });
  expect(read("out/equity.csv")).toBe("date,Mine\n2020-01-02,1000\n2020-01-03,998\n2020-01-06,1018\n");
  expect(read("out/weights.csv")).toBe("date,symbol,weight\n2020-01-02,A,0.2\n");
  expect(read("out/trades.csv")).toBe("date,symbol,quantity,price,fee\n2020-01-03,A,20,10,2\n");
  expect(read("out/insights.csv")).toMatch(/^date,alpha,symbol,/);
});

test("what a strategy prints stays out of the JSON", async () => {
  const { stdout, stderr } = await runIn(`${HALF}console.log("debugging");`, "--json");
  expect(JSON.parse(stdout).portfolios).toHaveLength(1);
  expect(stderr).toContain("debugging");
});

test("a list given twice is joined", async () => {
  const { read } = await runIn(
    strategy("portfolio = new c.EqualWeight();"),
    ..."--symbols A --symbols B --out out".split(" "),
  );
  expect(read("out/weights.csv")).toMatch(/,A,0\.5\n.*,B,0\.5\n/);
});

describe("a mistake gets a message and no stack", () => {
  function expectRefusal({ status, stdout, stderr }, message) {
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  }

  test.each([
    [HALF, "--fee-bsp 1", /unknown option '--fee-bsp'.*Did you mean --fee-bps/s],
    [HALF, "--redis=redis://:secret@host", /unknown option '--redis=redis:\/\/\*\*\*@host'/],
    [HALF, "--from \u001b[2J", /^\P{Cc}*\n$/u],
    [HALF, "--cash lots", /must be a number/],
    [HALF, "--param sise=1", /no parameter "sise".*size/],
    [HALF, "--from 2020-01-06 --to 2020-01-02", /is after the last/],
    [HALF, "--symbols A,C", /\bC\b/],
    [HALF, "--data nowhere", /nowhere/],
    [HALF, "--out prices.csv", /is a file/],
    [HALF.replace("export default", "export"), "--json", /has no default export/],
    [`import "./gone.js";\n${HALF}`, "--json", /Cannot find module '.\/gone.js'/],
    [`import "./prices.csv";\n${HALF}`, "--json", /TypeScript or JavaScript/],
    [strategy("portfolio = ;"), "--json", /mine\.ts:3/],
    [strategy("portfolio = new c.BlackLitterman({ maxWeight: 35 });"), "--json", /35%/],
  ])("%#", async (source, flags, message) => {
    expectRefusal(await runIn(source, ...flags.split(" ")), message);
  });

  test("where a promise never settles", () => {
    const source = strategy(
      'portfolio = new c.EqualWeight(); alphas = [{ name: "a", update: () => new Promise(() => {}) }];',
    );
    expectRefusal(credence([...RUN, "--json"], { cwd: folderFor(source) }), /waits on a promise/);
  });
});

test("a strategy's own error keeps its stack, after its log", async () => {
  const { status, stderr } = await runIn(
    strategy('portfolio = { targets({ slice }) { slice.log("so far"); throw new Error("mine"); } };'),
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/2020-01-02 so far\nError: mine\n\s+at .*mine\.ts:3/);
});

test("a closed pipe is no error", async () => {
  const child = spawn(process.execPath, [projectPath("dist/cli.js"), ...RUN, "--json"], {
    cwd: folderFor(HALF),
  });
  child.stdout.destroy();
  child.stderr.resume();
  expect((await once(child, "exit"))[0]).toBe(0);
});

test("Ctrl-C stops a run that never yields", async () => {
  const cwd = folderWith({
    "mine.ts": strategy('portfolio = { targets({ slice }) { slice.log("stuck"); for (;;); } };'),
    "prices.csv": PRICES,
  });
  const child = spawn(
    process.execPath,
    [projectPath("dist/cli.js"), "run", "mine.ts", "--data", ".", "--no-baselines"],
    { cwd },
  );
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect((await once(child, "exit"))[1]).toBe("SIGINT");
});

test("init writes one strategy that runs, and never overwrites it", async () => {
  const cwd = folderWith();
  await runCommand(["init"], { cwd });
  expect(readdirSync(cwd)).toEqual(["my-strategy.ts"]);
  expect((await runCommand(["run", "my-strategy.ts", "--from", "2022-01-03"], { cwd })).stdout).toMatch(
    /SixMonthMomentum/,
  );
  expect((await runCommand(["init"], { cwd })).stderr).toMatch(/exists already/);
});

test("explain shows the rebalance on or before a date, and its shifts add up", async () => {
  const args = ["explain", "strategies/momentum.ts", "--from", "2016-01-04", "--date", "2016-03-15"];
  const { date, prior, posterior, alphas } = JSON.parse((await runCommand([...args, "--json"])).stdout);
  expect(date).toBe("2016-03-01");
  expect(posterior).toEqual(prior.map((value, i) => expect.closeTo(value + alphas[0].shift[i], 12)));
  expect((await runCommand(args)).stdout).toMatch(
    /the 10 largest tilts among 29.*Market weight +\+ momentum +\+ limits.*Prior +\+ momentum +Posterior.*momentum +its record/s,
  );
});

describeWithData("on real prices", () => {
  test("the main job runs", async () => {
    const { stdout } = await runCommand([
      "run",
      "strategies/bayesian-views.ts",
      "--data",
      dataPath("five-stocks"),
      "--from",
      "2023-01-03",
      "--json",
    ]);
    const { portfolios } = JSON.parse(stdout);
    expect(portfolios.map(({ name }) => name)).toEqual([
      "BayesianViews",
      "equal-weight",
      "market-cap",
      "markowitz",
    ]);
    expect(portfolios.filter(({ volatility }) => volatility > 0.15 && volatility < 0.35)).toHaveLength(4);
  });
});
