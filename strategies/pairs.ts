import { type PortfolioContext, Signal, Strategy, type Targets } from "credence";

/** Sells the dearer of two symbols and buys the other when their ratio is far from its mean, until it is back there. */
export default class Pairs extends Strategy {
  readonly universe = [this.parameter("first", "SIM01"), this.parameter("second", "SIM02")];
  readonly entry = this.parameter("entry", 2);
  readonly spread = Signal.close.over(Signal.close.of(this.universe[1])).log().zScore(63);
  readonly rebalance = "daily";
  readonly rebalanceBand = 0.1;
  readonly portfolio = {
    warmUpBars: this.spread.warmUpBars,
    targets: ({ slice, account }: PortfolioContext): Targets => {
      if (slice.symbols.length < 2) return new Map();
      const [first, second] = this.universe;
      const score = slice.history.read(this.spread, first);
      const held = Math.sign(account.quantity(first));
      const side = Math.abs(score) > this.entry ? -Math.sign(score) : held * score < 0 ? held : 0;
      return new Map().set(first, side / 2).set(second, -side / 2);
    },
  };
}
