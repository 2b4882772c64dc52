/** One alpha's part in a rebalance. */
export interface AlphaAttribution {
  readonly name: string;
  /** How many of its views were used. */
  readonly views: number;
  /** Its say, from 0 to 1: the share of its estimated skill that it is trusted with, or its mean stated confidence. */
  readonly confidence: number;
  /** The same for its market call, which is what all of its views have in common. */
  readonly marketConfidence: number;
  /** The probability that it can tell which symbols will beat which, or else time the market if that is all it does. */
  readonly skillProbability: number;
  /** The probability that its market call has skill. */
  readonly marketSkillProbability: number;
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
  /** Its part of each symbol's weight. */
  readonly tilt: Float64Array;
  /** Its say on risk, from 0 to 1: on the market's where the exposure may vary, and otherwise on each symbol's. */
  readonly riskConfidence: number;
  /** What it added to the exposure, by its views on the market's return and risk. That is part of `tilt`. */
  readonly exposure: number;
}

/** How much of the market portfolio a rebalance started from, where `netExposure` is a range. Volatilities are annual. */
export interface ExposureAttribution {
  /** `withoutViews`, plus the alphas' parts, less what was not worth its trading costs. */
  readonly size: number;
  /** The size that the risk model alone calls for. */
  readonly withoutViews: number;
  /** The market's, over the whole of the data so far. It sets the premium. */
  readonly longRunVolatility: number;
  /** The risk model's forecast for the coming weeks. */
  readonly modelVolatility: number;
  /** The same, blended with the alphas' forecasts. */
  readonly forecastVolatility: number;
}

/** Why a rebalance came out as it did. Returns are annual and in excess of the risk-free rate. */
export interface Attribution {
  readonly date: string;
  /** The order of every array here. */
  readonly symbols: readonly string[];
  readonly marketWeights: Float64Array;
  readonly prior: Float64Array;
  readonly posterior: Float64Array;
  /** What the weights would be with no views: the market's, unless a limit rules those out. */
  readonly noViewWeights: Float64Array;
  readonly exposure?: ExposureAttribution;
  /** What limits, costs and the exposure without views changed. With the market weight and the tilts it is the weight. */
  readonly limitsTilt: Float64Array;
  /** The portfolio model's targets, before any risk model. */
  readonly weights: Float64Array;
  readonly bindingLimits: readonly string[];
  readonly alphas: readonly AlphaAttribution[];
}

/** A rebalance as a result gives it, with what became of the weights after the portfolio model. */
export interface ExplainedRebalance extends Attribution {
  /** What the risk models changed. */
  readonly riskTilt: Float64Array;
  /** The final targets: the weights plus `riskTilt`. */
  readonly targets: Float64Array;
}
