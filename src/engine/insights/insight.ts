interface Subject {
  readonly symbol: string;
  /** Makes it a view on the return of `symbol` minus that of this one. */
  readonly versus?: string;
  /** The size of the position under `InsightWeighting`, which takes its sign from the forecast. */
  readonly weight?: number;
}

interface ScoreForecast {
  /** From −1 to 1: the market-implied return, plus score × 0.1 × the view's volatility over its horizon. */
  readonly score: number;
  readonly expectedReturn?: never;
  /** Made on bar t, it is active before bar t + `horizonBars`. Left out, it lasts until the next update. */
  readonly horizonBars?: number;
}

interface ReturnForecast {
  /** The simple total return over `horizonBars`. */
  readonly expectedReturn: number;
  readonly score?: never;
  /** Made on bar t, it is active before bar t + `horizonBars`. */
  readonly horizonBars: number;
}

interface StatedConfidence {
  /** Idzorek's confidence, from 0 to 1. Default 0.5. */
  readonly confidence?: number;
  readonly stdev?: never;
}

interface StatedDeviation {
  /** The standard deviation of the outcome over the horizon. */
  readonly stdev: number;
  readonly confidence?: never;
}

/** An alpha's opinion of one symbol, or of one against another. */
export type Insight = Subject & (ScoreForecast | ReturnForecast) & (StatedConfidence | StatedDeviation);

/** An insight as the engine holds it: checked, copied, and stamped with its origin. */
export interface IssuedInsight {
  readonly alpha: string;
  readonly date: string;
  readonly symbol: string;
  readonly versus?: string;
  readonly score?: number;
  readonly expectedReturn?: number;
  readonly confidence?: number;
  readonly stdev?: number;
  readonly weight?: number;
  /** As stated, or else the usual number of bars between the alpha's updates. */
  readonly horizonBars: number;
  /** False where the alpha's `calibrate` is: it is then taken as stated, whatever the alpha's record. */
  readonly calibrate: boolean;
}

/** What an alpha may give in place of insights: for each symbol that it is asked about a score, or 0 or NaN for no view. */
export interface Scores {
  /** From −1 to 1. The engine takes the array over. */
  readonly scores: Float64Array;
  readonly horizonBars?: number;
}
