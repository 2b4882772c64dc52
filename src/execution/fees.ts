export interface FeeSchedule {
  readonly feeBps: number;
  readonly feePerShare: number;
  readonly minimumFee: number;
}

/** The proportional and per-share fees together: at least the minimum, and at most the trade's value. */
export function feeFor(
  { feeBps, feePerShare, minimumFee }: FeeSchedule,
  quantity: number,
  price: number,
): number {
  const shares = Math.abs(quantity);
  const value = shares * price;
  const fee = (value * feeBps) / 10_000 + shares * feePerShare;
  return fee >= minimumFee && fee <= value ? fee : Math.min(Math.max(fee, minimumFee), value);
}
