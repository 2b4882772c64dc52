import { join } from "node:path";
import { writePrices } from "../data-folder.js";
import { agree, type PeerTiming, report, runPeer, scratchFolder, type Timing } from "../harness.js";
import { gaplessPrices } from "../prices.js";

const VECTORBT_ENGINES = ["numba", "rust"];
const scratch = scratchFolder();
const cache = join(scratch, "cache");
process.env.CREDENCE_CACHE = cache;

const timeCommand = (command: string[], runs: number, emptyFirst?: string): Timing & { output: string } =>
  runPeer("process", { command, runs, emptyFirst });
const credence = (args: string, runs = 5, emptyFirst?: string): Timing & { output: string } =>
  timeCommand([process.execPath, "dist/cli.js", ...args.split(" ")], runs, emptyFirst);
const readGrowth = ({ output }: { output: string }, row: number): number =>
  1 + JSON.parse(output).portfolios[row].totalReturn;

/** The peer's job with whichever of the engines is fastest. The first run fills numba's cache. */
function peerJob(
  script: string,
  engines: readonly string[],
  ...args: string[]
): PeerTiming & { growth: number } {
  const python = process.env.CREDENCE_BENCH_PYTHON ?? "python3";
  const [best] = engines
    .map((engine) => timeCommand([python, `bench/peers/${script}.py`, ...args, engine], 2))
    .sort((a, b) => a.seconds - b.seconds);
  return { ...best, ...JSON.parse(best.output) };
}

report({ work: "`credence --help`", ours: credence("--help"), limitSeconds: 0.15 });
report({
  work: "`npm start`, less npm's own start",
  ours: credence(`run strategies/bayesian-views.ts --out ${scratch}/out`),
  limitSeconds: 1.5,
});

const prices = join(scratch, "prices");
writePrices(gaplessPrices(500, 20), prices);
const momentum = `run bench/strategies/top-decile.ts --data ${prices} --no-baselines --fee-bps 10 --slippage-bps 0 --fractional --json`;
const peer = peerJob("momentum-job", ["polars"], prices);
const others = [peerJob("momentum-job", VECTORBT_ENGINES, prices)];
for (const [when, ours, target] of [
  ["first read", credence(momentum, 3, cache), 2],
  ["later runs", credence(momentum), 8],
] as const) {
  agree("vectorbt's final equity", [readGrowth(ours, 0)], [others[0].growth], 1e-9);
  const agreement = agree("final equity", [readGrowth(ours, 0)], [peer.growth], 0.005);
  report({
    work: `process: monthly momentum from 500 CSV files, ${when}`,
    ours,
    peer,
    others,
    target,
    agreement,
  });
}

const data = process.env.CREDENCE_TEST_DATA;
if (!data) console.error("Skipped the rows on real data: set CREDENCE_TEST_DATA.");
else {
  for (const [name, from] of [
    ["five-stocks", "2019-01-02"],
    ["us-tech", "2016-01-04"],
  ]) {
    const ours = credence(`run bench/strategies/regimes.ts --data ${data}/${name} --from ${from} --json`);
    const peer = peerJob("main-job", VECTORBT_ENGINES, join(data, name), from);
    const agreement = agree("equal weight's final equity", [readGrowth(ours, 1)], [peer.growth], 0.02);
    report({
      work: `process: HMM into Black-Litterman with baselines, ${name}`,
      ours,
      peer,
      target: 10,
      agreement,
    });
  }
  const ours = credence(`run strategies/bayesian-views.ts --data ${data}/us-500 --from 2014-01-02`, 2);
  report({ work: "process: `bayesian-views.ts` with baselines, us-500 from 2014", ours, limitSeconds: 20 });
}
