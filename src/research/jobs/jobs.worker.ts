import { workerData } from "piscina";
import { checkRunOptions } from "../run-options.js";
import { settingsOf } from "../settings.js";
import { loadStrategyFile, strategyHash } from "../strategy-file.js";
import { type Job, type Outcome, runJob } from "./job.js";
import type { ThreadSetup } from "./thread-pool.js";

const { path, hash, market, options }: ThreadSetup = workerData;
const settings = settingsOf(checkRunOptions("A search", { ...options, market }));
const file = (await strategyHash(path)) === hash ? await loadStrategyFile(path) : undefined;

/** Undefined if the strategy has been edited since the search began. */
export default async function run(job: Job): Promise<Outcome | undefined> {
  return file && runJob(file.source, settings, job);
}
