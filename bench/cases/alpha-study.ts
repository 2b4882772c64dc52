import { analyseAlphas, Signal, SignalAlpha, Strategy } from "credence";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";
import { densePrices, flatten } from "../prices.js";

class Momentum extends Strategy {
  readonly alphas = [new SignalAlpha("momentum", Signal.close.change(21))];
  readonly rebalance = "daily";
}

const market = densePrices(500, 10);
const { seconds, peakMb, result } = await time(() => analyseAlphas(Momentum, { market }));
const { horizons } = result.alphas[0];
const { peers } = runPeer<{ peers: { peer: PeerTiming; target: number; rankIc: number }[] }>("alpha-study", {
  days: market.days,
  open: flatten(market, "open"),
  close: flatten(market, "close"),
});
for (const { peer, target, rankIc } of peers) {
  report({
    work: "rank IC and quintiles, 500 × 2,520 days, four horizons",
    ours: { seconds, peakMb },
    peer,
    target,
    agreement: agree("rank IC over 63 bars", [horizons[3].rankIc ?? Number.NaN], [rankIc], 1e-6),
  });
}
