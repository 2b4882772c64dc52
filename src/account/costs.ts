/** What trading costs. Rates are fractions. */
export interface CostModel {
  /** A fill's fee is the sum of the first two, and at least the third, but never more than the fill's value. */
  readonly feeBps: number;
  readonly feePerShare: number;
  readonly minimumFee: number;
  /** How far a fill is from the quoted price, against the trader. */
  readonly slippage: number;
  /** What a trade of this size, at a calendar index, adds to the slippage. Left out where size makes no difference. */
  readonly impact?: (symbolId: number, index: number, quantity: number) => number;
  /** Fees and slippage for each unit of value traded, without per-share fees and impact. */
  readonly proportionalRate: number;
  /** The annual charge on the value of short positions. */
  readonly borrowRate: number;
  /** The annual rate on borrowed cash, above the risk-free rate. */
  readonly marginRate: number;
}
