import type { Settings } from "../settings.js";
import type { StrategyFile } from "./hashed-strategy.js";
import { type Job, type Outcome, runJob } from "./job.js";
import { parameterFiles } from "./named-files.js";
import { placeOf, ReadLog } from "./reads/read-log.js";

/** Runs a job, and adds to its figures what they depend on, so that a store can tell when they are stale. */
export async function runRecordedJob(
  { path, source }: Pick<StrategyFile, "path" | "source">,
  settings: Settings,
  job: Job,
): Promise<Outcome> {
  const log = ReadLog.for(path);
  let named: Set<string> | undefined;
  const outcome = await log.record(
    () => runJob(source, settings, job),
    ([, name]) => {
      // Most runs read nothing, and so need not look for these files.
      named ??= namedByParameters(path, settings, [job]);
      return named.has(name);
    },
  );
  return "figures" in outcome
    ? { ...outcome, reads: log.summarise(placeOf(path, settings.market)) }
    : outcome;
}

/**
 * A search builds its strategy to plan the jobs, and the strategy may keep what it reads then. This logs those reads
 * until the function that it returns is given the jobs.
 */
export function recordPlanning(path: string, settings: Settings): (jobs: readonly Job[]) => Promise<void> {
  const log = ReadLog.for(path);
  const atLoad = new Set(log.names);
  let end: () => void;
  const planned = new Promise<void>((resolve) => {
    end = resolve;
  });
  const recording = log.record(
    () => planned,
    () => false,
  );
  let isOver = false;
  return async (jobs) => {
    if (isOver) return;
    isOver = true;
    end();
    await recording;
    for (const file of namedByParameters(path, settings, jobs)) if (!atLoad.has(file)) log.forget(file);
  };
}

/** A job's key has the hash of these files, so that a change to one repeats only the jobs that name it. */
function namedByParameters(path: string, { market }: Settings, jobs: readonly Job[]): Set<string> {
  const values = new Set(jobs.flatMap(({ param }) => Object.values(param)));
  return new Set([...values].flatMap((value) => parameterFiles(path, market.folder, value)));
}
