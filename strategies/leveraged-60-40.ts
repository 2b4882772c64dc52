import { FixedWeights, Strategy } from "credence";

/**
 * 60/40 on borrowed cash, beside the plain one. To save 500 a month in it:
 *
 *     credence run leveraged-60-40.ts --data funds/ --cash 10000 --contribution 500 --leverage 1.6 --risk-free 0.02
 */
export default class Leveraged6040 extends Strategy {
  readonly shares = this.parameter("shares", "SPY");
  readonly bonds = this.parameter("bonds", "IEF");
  readonly times = this.parameter("times", 1.5);
  readonly universe = [this.shares, this.bonds];
  readonly portfolio = new FixedWeights({ [this.shares]: 0.6 * this.times, [this.bonds]: 0.4 * this.times });
  readonly baselines = { "60/40": new FixedWeights({ [this.shares]: 0.6, [this.bonds]: 0.4 }) };
}
