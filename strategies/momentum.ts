import { type AlphaModel, type Insight, type Slice, Strategy } from "credence";

class Momentum implements AlphaModel {
  readonly name = "momentum";
  readonly warmUpBars = 127;

  update({ symbols, history }: Slice): Insight[] {
    return symbols.map((symbol) => ({ symbol, score: Math.tanh(history.trailingReturn(symbol, 126)) }));
  }
}

export default class SixMonthMomentum extends Strategy {
  readonly alphas = [new Momentum()];
}
