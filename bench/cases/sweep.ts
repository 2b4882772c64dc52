import { type Sweep, sweep } from "credence";
import { agree, type PeerTiming, report, runPeer, type Timing } from "../harness.js";
import { densePrices, flatten } from "../prices.js";

const market = densePrices(100, 10);
const grid = {
  bars: Array.from({ length: 100 }, (_, i) => 54 + 2 * i),
  count: Array.from({ length: 10 }, (_, i) => 5 + i),
};
const options = { market, grid, feeBps: 10, slippageBps: 0, fractional: true, baselines: false };

/** One whole sweep, with its tests of overfitting. Threads start cold, and that is counted. */
async function timeSweep(threads: number, barsAdded = [0]): Promise<Timing & { result: Sweep }> {
  const start = performance.now();
  const bars = barsAdded.flatMap((added) => grid.bars.map((value) => value + added));
  const result = await sweep("bench/strategies/momentum-variants.ts", {
    ...options,
    grid: { ...grid, bars },
    threads,
  });
  return {
    seconds: (performance.now() - start) / 1000,
    peakMb: process.resourceUsage().maxRSS / 1024,
    result,
  };
}

const { result, ...one } = await timeSweep(1);
const { result: threaded, ...two } = await timeSweep(2);
const growthsOf = ({ runs }: Sweep): number[] => runs.map(({ metrics }) => 1 + Number(metrics.totalReturn));

const { peer, growths } = runPeer<{ peer: PeerTiming; growths: number[] }>("sweep", {
  variants: result.runs.map(({ parameters }) => [parameters.bars, parameters.count]),
  first: market.dates.indexOf(result.from),
  days: market.days,
  open: flatten(market, "open"),
  close: flatten(market, "close"),
});
const work = "sweep: 1,000 momentum variants, 100 × 2,520 days";
report({
  work,
  ours: one,
  peer,
  target: 5,
  agreement: agree("final equities", growthsOf(result), growths, 1e-9),
});
report({
  work: `${work}, two threads`,
  ours: two,
  peer: { ...one, name: "one thread" },
  target: 1.7,
  agreement: agree("final equities", growthsOf(threaded), growthsOf(result), 0),
});
