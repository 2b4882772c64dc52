import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { InsightWeighting, Random, Strategy } from "../../src/index.js";
import { runCommand } from "./command.js";
import { folderWith, projectPath } from "./files.js";

/** Closes by symbol: random walks that share a rising market. */
export function randomCloses(symbols, days, seed = 0) {
  const random = new Random("closes", seed);
  const market = Array.from({ length: days }, () => 0.0006 + 0.008 * random.normal());
  const walk = (price = 100) => market.map((move) => (price *= 1 + move + 0.012 * random.normal()));
  return Object.fromEntries(Array.from({ length: symbols }, (_, i) => [`S${i}`, walk()]));
}

export class Momentum extends Strategy {
  bars = this.parameter("bars", 20);
  top = this.parameter("top", 2);
  alphas = [
    {
      name: "momentum",
      warmUpBars: this.bars + 1,
      update: ({ symbols, history }) => {
        if (this.top === 13) throw new Error("Unlucky.");
        return symbols
          .toSorted((a, b) => history.trailingReturn(b, this.bars) - history.trailingReturn(a, this.bars))
          .slice(0, this.top)
          .map((symbol) => ({ symbol, score: 1, weight: 1 / this.top }));
      },
    },
  ];
  portfolio = new InsightWeighting();
}

/** Each run appends its `bars` to `$RUN_LOG` as it starts. The run whose `bars` is the process's title never ends. */
const STRATEGY = `
import { appendFileSync } from "node:fs";
import { InsightWeighting, Random, Strategy } from "credence";
import { tilt } from "./lib/tilt.js";

export default class Logged extends Strategy {
  bars = this.parameter("bars", 20);
  file = this.parameter("file", "");
  started = false;
  alphas = [{
    name: "momentum",
    warmUpBars: this.bars + 1,
    update: ({ symbols, history, seed, date }) => {
      if (!this.started && process.env.RUN_LOG) appendFileSync(process.env.RUN_LOG, this.bars + "\\n");
      this.started = true;
      if (this.bars === 13) throw new Error("Unlucky.");
      if (this.bars === 66) process.exit(3);
      if (String(this.bars) === process.title) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      const random = new Random(seed, date);
      return symbols.map((symbol) => ({ symbol, score: 1, weight: tilt(history.trailingReturn(symbol, this.bars)) * random.uniform() }));
    },
  }];
  portfolio = new InsightWeighting();
}`;

export function pricesCsv(closes) {
  const columns = Object.values(closes);
  const rows = columns[0].map((_, day) => [
    new Date(Date.UTC(2020, 0, 6 + day + 2 * Math.floor(day / 5))).toISOString().slice(0, 10),
    ...columns.map((column) => column[day].toFixed(2)),
  ]);
  return [["date", ...Object.keys(closes)], ...rows].join("\n");
}

/** These searches are too short to repay optimising their code, or collecting garbage on several threads. */
const SHORT_RUN_FLAGS = ["--no-opt", "--single-threaded-gc"];

/** A folder with `strategy.ts`, a file that it imports, and `data`. */
export function searchFolder(files = {}) {
  const cwd = folderWith({
    "strategy.ts": STRATEGY,
    "lib/tilt.ts": "export const tilt = (move: number) => (move > 0 ? 0.4 : 0.1);",
    "data/prices.csv": pricesCsv(randomCloses(4, 420)),
    ...files,
  });
  const log = join(cwd, "runs.log");
  const started = () =>
    existsSync(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean).map(Number) : [];

  /** Starts the built command there. It is killed when the test ends. */
  const start = (line, env = {}) => {
    const child = spawn(
      process.execPath,
      [...SHORT_RUN_FLAGS, projectPath("dist/cli.js"), ...line.split(" ")],
      {
        cwd,
        env: { ...process.env, RUN_LOG: log, ...env },
      },
    );
    onTestFinished(() => child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (output[name] += text));
    const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
    const kill = () => child.kill("SIGKILL") && ended;
    return { output, ended, kill };
  };
  return {
    cwd,
    started,
    start,
    run: (line, env) => start(line, env).ended,
    /** Quicker than `run`, for a test that needs no new process. It also compiles the strategy for any that follow. */
    runWarm: (line, env) => runCommand(line.split(" "), { cwd, env: { RUN_LOG: log, ...env } }),
  };
}
