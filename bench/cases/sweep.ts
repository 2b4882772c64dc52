import { type Sweep, type SweepOptions, sampleMarket, sweep } from "credence";
import { agree, type PeerTiming, report, runPeer, type Timing } from "../harness.js";
import { flatten, gaplessPrices } from "../prices.js";

const market = gaplessPrices(100, 10);
const options = { market, feeBps: 10, slippageBps: 0, fractional: true, baselines: false };
const series = (first: number, length: number, step = 1): number[] =>
  Array.from({ length }, (_, i) => first + i * step);
const listGrowths = ({ runs }: Sweep): number[] => runs.map(({ metrics }) => 1 + Number(metrics.totalReturn));

/** One whole sweep, with its tests of overfitting. Threads start cold, and that is counted. */
async function timeSweep(grid: SweepOptions["grid"], threads: number): Promise<Timing & { result: Sweep }> {
  const start = performance.now();
  const result = await sweep("bench/strategies/momentum-variants.ts", { ...options, grid, threads });
  return {
    seconds: (performance.now() - start) / 1000,
    peakMb: process.resourceUsage().maxRSS / 1024,
    result,
  };
}

const { result, ...ours } = await timeSweep({ bars: series(54, 100, 2), count: series(5, 10) }, 1);
type Answer = { timing: PeerTiming; growths: number[] };
const { polars, vectorbt } = runPeer<Record<"polars" | "vectorbt", Answer>>("sweep", {
  variants: result.runs.map(({ parameters }) => [parameters.bars, parameters.count]),
  first: market.dates.indexOf(result.from),
  days: market.days,
  open: flatten(market, "open"),
  close: flatten(market, "close"),
});
agree("vectorbt's final equities", listGrowths(result), vectorbt.growths, 1e-9);
report({
  work: "sweep: 1,000 momentum variants, 100 × 2,520 days",
  ours,
  peer: polars.timing,
  others: [vectorbt.timing],
  target: 5,
  agreement: agree("final equities", listGrowths(result), polars.growths, 0.005),
});

const larger = { bars: series(53, 200), count: series(5, 20) };
const one = await timeSweep(larger, 1);
const two = await timeSweep(larger, 2);
report({
  work: "sweep: 4,000 of them on two threads",
  ours: { seconds: two.seconds, peakMb: two.peakMb },
  peer: { name: "one thread", seconds: one.seconds, peakMb: one.peakMb },
  target: 1.7,
  agreement: agree("final equities", listGrowths(two.result), listGrowths(one.result), 0),
});

async function timeMainSweep(threads: number): Promise<Timing & { result: Sweep }> {
  const grid = { states: [2, 3, 4, 5], maxWeight: series(10, 30, 2).map((percent) => percent / 100) };
  const start = performance.now();
  const result = await sweep("strategies/bayesian-views.ts", { market: sampleMarket(), grid, threads });
  return { seconds: (performance.now() - start) / 1000, result };
}

const [alone, paired] = [await timeMainSweep(1), await timeMainSweep(2)];
report({
  work: "sweep: 120 variants of `bayesian-views.ts` on two threads",
  ours: { seconds: paired.seconds },
  peer: { name: "one thread", seconds: alone.seconds },
  target: 1.7,
  agreement: agree("final equities", listGrowths(paired.result), listGrowths(alone.result), 0),
});
