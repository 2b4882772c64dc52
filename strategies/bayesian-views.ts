import { BlackLitterman, GaussianNaiveBayesAlpha, HmmRegimeAlpha, SentimentAlpha, Strategy } from "credence";

/** Regimes, a classifier and posts give views, and each moves the market portfolio as far as its record warrants. */
export default class BayesianViews extends Strategy {
  readonly alphas = [
    new HmmRegimeAlpha({ states: this.parameter("states", 4) }),
    new GaussianNaiveBayesAlpha({ horizonBars: 21 }),
    new SentimentAlpha(),
  ];
  readonly portfolio = new BlackLitterman({ maxWeight: this.parameter("maxWeight", 1) });
  readonly rebalance = "monthly";
}
