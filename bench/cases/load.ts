import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadMarket } from "credence";
import { agree, type PeerTiming, report, runPeer, scratchFolder, type Timing, time } from "../harness.js";
import { densePrices } from "../prices.js";

const RUNS = 3;
const PRINT_PEAK = "process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

function writePrices(folder: string): void {
  const { securities, dates } = densePrices(500, 20);
  mkdirSync(folder);
  for (const { symbol, open, high, low, close, volume } of securities) {
    const rows = dates.map((date, bar) =>
      [date, open?.[bar], high?.[bar], low?.[bar], close[bar], volume?.[bar]].join(),
    );
    writeFileSync(join(folder, `${symbol}.csv`), `date,open,high,low,close,volume\n${rows.join("\n")}\n`);
  }
}

function fastest<Result extends object>(works: (() => Result)[]): Result & { seconds: number } {
  const timed = works.map((work) => {
    const start = performance.now();
    return { ...work(), seconds: (performance.now() - start) / 1000 };
  });
  return timed.reduce((best, run) => (run.seconds < best.seconds ? run : best));
}

function runCommand(cache: string): Omit<Timing, "seconds"> & { growth: number } {
  const flags = "--fee-bps 10 --slippage-bps 0 --fractional --no-baselines --json".split(" ");
  const command = ["dist/cli.js", "run", "bench/strategies/top-decile.ts", "--data", prices, ...flags];
  const node = [process.execPath, "--import", `data:text/javascript,${PRINT_PEAK}`];
  // A direct child would inherit this process's peak memory.
  const { status, stdout, stderr } = spawnSync("sh", ["-c", '"$@"; exit $?', "sh", ...node, ...command], {
    encoding: "utf8",
    env: { ...process.env, CREDENCE_CACHE: cache },
  });
  if (status !== 0) throw new Error(stderr);
  const peakMb = Number(stderr.trimEnd().split("\n").at(-1)) / 1024;
  return { peakMb, growth: 1 + JSON.parse(stdout).portfolios[0].totalReturn };
}

const scratch = scratchFolder();
const prices = join(scratch, "prices");
writePrices(prices);

const { growth, ...peer } = fastest(
  ["numba", "numba", "rust"].map(
    (engine) => () => runPeer<Omit<PeerTiming, "seconds"> & { growth: number }>("load", { prices, engine }),
  ),
);
const caches = Array.from({ length: RUNS }, (_, run) => join(scratch, `cache-${run}`));
for (const [reading, target] of [
  ["first read", 2],
  ["from the cache", 8],
] as const) {
  const ours = fastest(caches.map((cache) => () => runCommand(cache)));
  report({
    work: `whole process: 500 CSV files × 5,040 days, monthly momentum, ${reading}`,
    ours: { seconds: ours.seconds, peakMb: ours.peakMb },
    peer,
    target,
    agreement: agree("final equity", [ours.growth], [growth], 1e-9),
  });
}

if (process.env.CREDENCE_TEST_DATA) {
  const folder = join(process.env.CREDENCE_TEST_DATA, "us-500");
  const cache = join(scratch, "cache");
  process.env.CREDENCE_CACHE = cache;
  for (const [reading, limitSeconds] of [
    ["first read", 3],
    ["from the cache", 0.3],
  ] as const) {
    const { seconds } = await time(async () => {
      if (reading === "first read") rmSync(cache, { recursive: true, force: true });
      await loadMarket(folder);
    });
    report({
      work: `load 500 US stocks, 2008 to 2024, gzipped, ${reading}`,
      ours: { seconds },
      limitSeconds,
    });
  }
}
