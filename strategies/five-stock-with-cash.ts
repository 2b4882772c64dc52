import { BlackLitterman, HmmRegimeAlpha, SentimentAlpha, Strategy } from "credence";

/** The five-stock study's regimes and sentiment, free to step into cash when the forecast of risk is high. */
export default class RegimesWithCash extends Strategy {
  readonly alphas = [new HmmRegimeAlpha(), new SentimentAlpha()];
  readonly portfolio = new BlackLitterman({ netExposure: [this.parameter("leastExposure", 0), 1] });
}
