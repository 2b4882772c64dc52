import { BlackLitterman, HmmRegimeAlpha, Strategy } from "credence";

/** The five-stock study's HMM recipe, refitted each month on what was known then. */
export default class FiveStockRefitted extends Strategy {
  readonly alphas = [
    new HmmRegimeAlpha({
      horizonBars: 252,
      confidence: "gain",
      pairs: true,
      meanPriorBars: 0,
      stickiness: 0,
    }),
  ];
  readonly portfolio = new BlackLitterman({ riskAversion: 3, calibrate: this.parameter("calibrate", true) });
}
