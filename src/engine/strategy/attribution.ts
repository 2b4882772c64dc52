/** One alpha's part in a rebalance. */
export interface AlphaAttribution {
  readonly name: string;
  /** How many of its views were used. */
  readonly views: number;
  /** From 0 to 1: the share of its views' distance from the prior that it is trusted with. */
  readonly confidence: number;
  /** Whether `confidence` comes from its record, or is the mean of what it stated. */
  readonly calibrated: boolean;
  /** The number of independent forecasts that its record is worth, after forgetting. */
  readonly recordSize: number;
  /** The share of its forecasts that fell on the right side of the prior; `null` with no record. */
  readonly hitRate: number | null;
  /** The correlation of predicted and realised surprise. */
  readonly informationCoefficient: number | null;
  /** The slope of realised on predicted surprise: 1 is calibrated, 1/3 overstates threefold. */
  readonly slope: number | null;
  /** How far it moved each symbol's expected return. Over all alphas these add up to posterior − prior. */
  readonly shift: Float64Array;
}

/** Why a rebalance came out as it did. Returns are annual and in excess of the risk-free rate. */
export interface Attribution {
  readonly date: string;
  /** The order of every array here. */
  readonly symbols: readonly string[];
  readonly marketWeights: Float64Array;
  readonly prior: Float64Array;
  readonly posterior: Float64Array;
  readonly weights: Float64Array;
  readonly alphas: readonly AlphaAttribution[];
}
