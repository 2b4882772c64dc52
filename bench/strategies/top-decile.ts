import { type AlphaModel, type Insight, InsightWeighting, type Slice, Strategy } from "credence";

/** With a tenth in cash no purchase is cut short, which is the one case in which the two sides' fill rules differ. */
const INVESTED = 0.9;

class TopDecile implements AlphaModel {
  readonly name = "momentum";
  readonly warmUpBars = 127;

  update({ symbols, history }: Slice): Insight[] {
    const returns = new Float64Array(symbols.map((symbol) => history.trailingReturn(symbol, 126)));
    const count = Math.floor(symbols.length / 10);
    const least = returns.toSorted()[symbols.length - count];
    return symbols
      .filter((_, i) => returns[i] >= least)
      .map((symbol) => ({ symbol, score: 1, weight: INVESTED / count }));
  }
}

export default class TopDecileMomentum extends Strategy {
  readonly alphas = [new TopDecile()];
  readonly portfolio = new InsightWeighting();
}
