import { parentPort, workerData } from "node:worker_threads";
import type { Market } from "../data/market.js";
import { formatVariants } from "../report/variant-lines.js";
import { toVariant, type Variant } from "../research/variant-history.js";
import { describeError } from "./describe-error.js";
import { print } from "./print.js";
import { runOnce } from "./run.js";
import type { RunFlags } from "./run-flags.js";

export interface WatchedRun {
  readonly files: readonly string[];
  readonly flags: RunFlags;
  readonly market: Market;
  /** The earlier runs, oldest first. */
  readonly history: readonly Variant[];
  readonly command: string;
}

const { files, flags, market, history, command }: WatchedRun = workerData;
try {
  if (history.length > 0) print("");
  const variant = toVariant(await runOnce(files, flags, { market, command }));
  parentPort?.postMessage(variant);
  if (history.length > 0) print(`\n${formatVariants([...history, variant])}`);
} catch (error) {
  console.error(describeError(error));
}
