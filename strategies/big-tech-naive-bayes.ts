import {
  GaussianNaiveBayesAlpha,
  InsightWeighting,
  jarqueBera,
  LargestByCap,
  ljungBox,
  type Slice,
  Strategy,
  type UniverseModel,
} from "credence";

const TESTED_BARS = 100;
const TESTED_LAGS = 4;
const SIGNIFICANCE = 0.05;

/** Keeps the members whose recent returns are not shown to be either non-normal or serially dependent. */
class NormalAndIndependent implements UniverseModel {
  readonly schedule = "monthly";
  readonly warmUpBars = TESTED_BARS + 1;

  constructor(readonly members: UniverseModel) {}

  select(slice: Slice): string[] {
    return this.members.select(slice).filter((symbol) => {
      const returns = slice.history.returns(symbol, TESTED_BARS);
      return [jarqueBera(returns), ljungBox(returns, TESTED_LAGS)].every(
        ({ pValue }) => pValue > SIGNIFICANCE,
      );
    });
  }
}

/**
 * Long or short each of the ten largest technology stocks for a day, as its classifier says.
 * Run it with `--benchmark SPY`, and add `--param filter=true` for the tests of normality and independence.
 */
export default class BigTechNaiveBayes extends Strategy {
  readonly largest = new LargestByCap({
    count: this.parameter("count", 10),
    sector: ["Information Technology", "Technology"],
  });
  readonly universe = this.parameter("filter", false) ? new NormalAndIndependent(this.largest) : this.largest;
  readonly alphas = [new GaussianNaiveBayesAlpha()];
  readonly portfolio = new InsightWeighting({ longOnly: this.parameter("longOnly", false) });
  readonly rebalance = "daily";
}
