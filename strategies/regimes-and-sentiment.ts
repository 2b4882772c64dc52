import { BlackLitterman, HmmRegimeAlpha, SentimentAlpha, Strategy } from "credence";

/** Views from market regimes and from posts. A language model scores the posts that have no score. */
export default class RegimesAndSentiment extends Strategy {
  readonly alphas = [
    new HmmRegimeAlpha({ states: this.parameter("states", 4) }),
    new SentimentAlpha({
      model: this.parameter("model", "Xenova/finbert"),
      quantised: this.parameter("quantised", false),
    }),
  ];
  readonly portfolio = new BlackLitterman();
  readonly rebalance = "monthly";
}
