import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { callable, count } from "../../core/options.js";
import type { Listeners } from "../run-options.js";
import { fingerprintSearch } from "./fingerprint.js";
import { type Job, jobKey, type Outcome, type Runner } from "./job.js";
import { LocalRunner } from "./local-runner.js";
import { parameterFilesHasher } from "./named-files.js";
import { readsChecker } from "./reads/digest.js";
import { placeOf } from "./reads/read-log.js";
import { recordPlanning } from "./recorded-job.js";
import { RunStore } from "./run-store.js";
import type { SearchSetup } from "./search-setup.js";

/** Where a search's runs happen. All but `onNote` need the strategy as the path of its file. */
export interface ScaleOptions {
  /** Default: one, and then one for each core if the search turns out long enough to repay them. */
  readonly threads?: number;
  /** A `redis://` URL. The runs are then left to `credence worker` processes. */
  readonly redis?: string;
  /** A folder in which runs are stored as they finish, and from which the same search resumes. */
  readonly store?: string;
  /** Called with news of the search, such as that it resumes, or waits for a worker. */
  readonly onNote?: (note: string) => void;
}

export const scaleShape = {
  threads: count().max(256, "must be at most 256").optional(),
  redis: z.string().optional(),
  store: z.string().min(1, "must name a folder").optional(),
  onNote: callable<ScaleOptions["onNote"]>().optional(),
};

/** The outcomes of jobs, in their order. */
type Dispatch = (jobs: readonly Job[]) => Promise<Outcome[]>;

/** Calls `search` with a function that runs jobs, and closes the threads and connections afterwards. */
export async function withDispatch<Result>(
  setup: SearchSetup,
  options: ScaleOptions & Listeners,
  search: (dispatch: Dispatch) => Promise<Result>,
): Promise<Result> {
  const { store, runner, hashFiles } = await openBackend(setup, options);
  const isFresh = readsChecker(placeOf(setup.file?.path ?? "", setup.settings.market));
  const endPlanning = store && setup.file ? recordPlanning(setup.file.path, setup.settings) : undefined;
  const dispatch: Dispatch = async (given) => {
    await endPlanning?.(given);
    const jobs = hashFiles ? given.map((job) => ({ ...job, files: hashFiles(job) })) : given;
    const outcomes = new Map<string, Outcome>();
    const distinct = new Map(jobs.map((job) => [jobKey(job), job]));
    const left: Job[] = [];
    for (const [key, job] of distinct) {
      const stored = store?.get(job).find(({ reads }) => reads && isFresh(reads));
      if (stored) outcomes.set(key, stored);
      else left.push(job);
    }
    if (outcomes.size > 0 && jobs[0].runs !== "baselines") {
      options.onNote?.(`Resuming: ${outcomes.size} of ${distinct.size} runs are stored in ${options.store}.`);
    }
    await runner.run(left, (job, outcome) => {
      if ("figures" in outcome) store?.add(job, outcome);
      outcomes.set(jobKey(job), outcome);
      options.onProgress?.(`${outcomes.size} of ${distinct.size} runs`, outcomes.size / distinct.size);
    });
    return jobs.map((job) => outcomes.get(jobKey(job)) as Outcome);
  };
  try {
    return await search(dispatch);
  } finally {
    await endPlanning?.([]);
    await runner.close();
  }
}

/** Where jobs run and, with a store or a queue, where they are kept and how their files are hashed. */
interface Backend {
  readonly runner: Runner;
  readonly store?: RunStore;
  readonly hashFiles?: (job: Job) => Job["files"];
}

async function openBackend(
  setup: SearchSetup,
  { threads, redis, store, onNote }: ScaleOptions,
): Promise<Backend> {
  const needsFingerprint = redis !== undefined || store !== undefined;
  if (!setup.file && (needsFingerprint || (threads ?? 1) > 1)) {
    throw new InputError(
      "For threads, Redis or a store, pass the path of the strategy's file in place of its class.",
    );
  }
  if (redis !== undefined && threads !== undefined) {
    throw new InputError("With Redis the workers do the runs, so give the number of threads to them.");
  }
  if (!setup.file || !needsFingerprint) return { runner: await LocalRunner.open(setup, threads) };
  const { market } = setup.settings;
  const fingerprint = await fingerprintSearch(setup.file, market, setup.options);
  return {
    store: store === undefined ? undefined : new RunStore(store, fingerprint),
    hashFiles: parameterFilesHasher(setup.file.path, market.folder),
    runner:
      redis === undefined
        ? await LocalRunner.open(setup, threads, true)
        : await (await import("./redis/queue-runner.js")).openQueueRunner(redis, fingerprint, onNote),
  };
}
