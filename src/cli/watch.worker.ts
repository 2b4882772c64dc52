import { parentPort, workerData } from "node:worker_threads";
import type { Market } from "../data/market.js";
import { toVariant } from "../research/variant-history.js";
import { describeError } from "./describe-error.js";
import { runOnce } from "./run.js";
import type { RunFlags } from "./run-flags.js";

export interface WatchedRun {
  readonly files: readonly string[];
  readonly flags: RunFlags;
  readonly market: Market;
  readonly command: string;
}

const { files, flags, market, command }: WatchedRun = workerData;
try {
  parentPort?.postMessage(toVariant(await runOnce(files, flags, { market, command })));
} catch (error) {
  console.error(describeError(error));
}
