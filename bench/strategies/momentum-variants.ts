import { type AlphaModel, type Insight, InsightWeighting, type Slice, Strategy } from "credence";

/** With a tenth in cash no purchase is cut short, which is the one case in which the two sides' fill rules differ. */
const INVESTED = 0.9;

class Leaders implements AlphaModel {
  readonly name = "momentum";
  readonly warmUpBars: number;

  constructor(
    readonly bars: number,
    readonly count: number,
  ) {
    this.warmUpBars = bars + 1;
  }

  update({ symbols, history }: Slice): Insight[] {
    const returns = new Float64Array(symbols.map((symbol) => history.trailingReturn(symbol, this.bars)));
    const least = returns.toSorted()[symbols.length - this.count];
    return symbols
      .filter((_, i) => returns[i] >= least)
      .map((symbol) => ({ symbol, score: 1, weight: INVESTED / this.count }));
  }
}

export default class MomentumVariants extends Strategy {
  readonly alphas = [new Leaders(this.parameter("bars", 126), this.parameter("count", 10))];
  readonly portfolio = new InsightWeighting();
}
