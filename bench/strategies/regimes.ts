import { BlackLitterman, HmmRegimeAlpha, Strategy } from "credence";

/** The peer has no track records, so these views are taken as stated too. */
export default class Regimes extends Strategy {
  readonly alphas = [new HmmRegimeAlpha()];
  readonly portfolio = new BlackLitterman({ calibrate: false, maxTrackingError: Infinity });
}
