/** Something that may happen to an account and that qualifies its result. Each is said once, with how often it happened. */
export interface Warning {
  /** A clause, without a capital or a full stop. */
  readonly text: string;
  /** The words before the symbols that it concerns. */
  readonly symbolsLabel?: string;
  /** A sentence. */
  readonly remedy?: string;
}

/** `size` is a share of equity. */
export type Warn = (warning: Warning, symbolIds?: readonly number[], size?: number) => void;

export const ORDERS_CUT: Warning = {
  text: "orders were cut to the cash and the exposure that the account allows",
  remedy: "--leverage sets how much it may borrow.",
};

export const MARGIN_CALL: Warning = {
  text: "equity was below the maintenance margin, and a margin call cut the positions at the next open",
};

export const CLOSES_ONLY: Warning = {
  text: "limits and stops could fill only on closes",
  symbolsLabel: "The data has only closes for",
};

export const NO_RANGES: Warning = {
  text: "limits and stops saw only the prices from the open to the close",
  symbolsLabel: "The data has no highs or lows for",
};

/** Holdings always miss their targets a little. Results say so once the misses add up to this share of equity. */
export const NOTABLE_MISS = 0.05;

export const TARGETS_MISSED: Warning = {
  text: "whole shares could not meet the targets",
  symbolsLabel: "One lot cost more than the target of",
  remedy: "More --cash, or --fractional, would meet them.",
};

export const BELOW_ONE_LOT: Warning = {
  text: "orders for less than one lot were dropped",
  symbolsLabel: "They were for",
  remedy: "Order whole lots, or give --fractional.",
};
