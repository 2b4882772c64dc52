/** What trading costs. Quantities are signed, and positive for a purchase. */
export interface CostModel {
  /** Fees and slippage as a fraction of the value traded, for a trade too small to move the price. */
  readonly proportionalRate: number;
  /** The annual charge on the value of short positions, as a fraction. */
  readonly borrowRate: number;
  /** The annual rate on borrowed cash, above the risk-free rate. */
  readonly marginRate: number;
  /** How far a fill at a calendar index is from the quoted price, against the trader, as a fraction. */
  slippage(symbolId: number, index: number, quantity: number): number;
  /** The fee in cash, given the slipped price. */
  fee(quantity: number, price: number): number;
}
