import type { History } from "../market/history.js";
import type { InsightBatch } from "./insights/insight-batch.js";
import type { Run } from "./run.js";
import type { Targets } from "./strategy/stages.js";
import type { Universe } from "./universe.js";

// A day as each operator hands it to the next.

/** A date, with the market up to its close. */
export interface TradingDay {
  readonly index: number;
  readonly date: string;
  readonly history: History;
  readonly seed: number;
  readonly dataFolder: string | undefined;
  readonly log: (message: string) => void;
  /** False before the run's first day, while the alphas only build their records. */
  readonly isTrading: boolean;
  /** False before that day too, and on the day that equity runs out. */
  readonly mayOrder: boolean;
  readonly isRebalance: boolean;
  readonly universe: Universe;
  /** The run whose account takes today's orders. */
  readonly run: Run;
}

export interface InsightDay {
  readonly today: TradingDay;
  /** What each alpha that updated today issued, which may be nothing. */
  readonly insights: readonly InsightBatch[];
}

export interface TargetDay extends InsightDay {
  /** At a rebalance, risk and execution models are shown one for every holding. On other days there are only those of risk models. */
  readonly targets: Targets;
  /** Set where the portfolio model has written its targets straight into the `DayTargets`, and `targets` is empty. */
  readonly isInColumns: boolean;
}
