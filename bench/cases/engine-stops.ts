import { backtest } from "credence";
import MovingAverageCross from "../../strategies/moving-average-cross.js";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";
import { densePrices, flatten } from "../prices.js";

const market = densePrices(500, 10);
const ours = await time(() =>
  backtest(MovingAverageCross, { market, feeBps: 10, slippageBps: 0, fractional: true }),
);
const columns = (["open", "high", "low", "close"] as const).map((name) => [name, flatten(market, name)]);
const { peer, trades } = runPeer<{ peer: PeerTiming; trades: number[][] }>("stops", {
  days: market.days,
  ...Object.fromEntries(columns),
});

// vectorbt has no stop on the bar of the entry, and takes a stop inside the bar before a sale at its open.
const theirs = new Map(
  trades.map(([id, entry, ...exit]) => [`${market.symbols[id]} ${market.dates[entry]}`, exit]),
);
const [ourExits, theirExits]: number[][] = [[], []];
for (const { symbol, entryDate, exitDate, exitPrice, barsHeld } of ours.result.roundTrips) {
  if (barsHeld === 0) continue;
  const bar = market.dates.indexOf(exitDate);
  const open = market.securities[market.symbols.indexOf(symbol)].open?.[bar] ?? Number.NaN;
  const compared = Math.abs(exitPrice / open - 1) < 1e-12 ? 1 : 2;
  ourExits.push(...[bar, exitPrice].slice(0, compared));
  theirExits.push(...(theirs.get(`${symbol} ${entryDate}`) ?? []).slice(0, compared));
}
report({
  work: `engine: 500 × 2,520 days, moving-average cross with stops (${ours.result.trades.length.toLocaleString("en")} fills)`,
  ours: { seconds: ours.seconds, peakMb: ours.peakMb },
  peer,
  target: 2,
  agreement: agree("trades' days and stops' prices", ourExits, theirExits, 1e-9),
});
