import { type CheckedRunOptions, type Listeners, runShape } from "./run-options.js";

/** The options that a result was made with, defaults included. */
export type Conditions = Omit<CheckedRunOptions, keyof Listeners>;

/** Takes only a run's own options, and so never a Redis URL. `market` is not enumerable, so a result prints without its data. */
export function recordConditions({
  market,
  onProgress: _onProgress,
  onLog: _onLog,
  ...options
}: CheckedRunOptions): Conditions {
  const own = Object.entries(options).filter(([name]) => Object.hasOwn(runShape, name));
  return Object.defineProperty<object>(Object.fromEntries(own), "market", { value: market }) as Conditions;
}
