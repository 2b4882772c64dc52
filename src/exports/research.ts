export { type Holdings, readHoldings } from "../research/orders/holdings.js";
export { type OrderPlan, type OrdersOptions, orders } from "../research/orders/orders.js";
export { type RunningWorker, startWorker, type WorkerOptions } from "../research/queue/worker.js";
export type {
  Fold,
  Overfitting,
  Rolling,
  RollingWindow,
  Sweep,
  SweepRun,
  WalkForward,
} from "../research/search/results.js";
export { type RollingOptions, rolling } from "../research/search/rolling.js";
export { type SweepOptions, sweep } from "../research/search/sweep.js";
export { type WalkForwardOptions, walkForward } from "../research/search/walk-forward.js";
export type { SharpeDifference } from "../research/significance/sharpe-difference.js";
