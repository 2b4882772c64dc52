import * as z from "zod";
import manifest from "../../../../package.json" with { type: "json" };
import { InputError } from "../../../core/errors.js";
import { marketHash } from "../../../data/market-hash.js";
import { checkRunOptions, runShape } from "../../run-options.js";
import { sharedOptions, shortHash } from "../fingerprint.js";
import { type StrategyFile, strategyHash } from "../hashed-strategy.js";
import { type Job, type Outcome, toFault } from "../job.js";
import { namedFilesHash, parameterFilesHasher } from "../named-files.js";
import { jobSchema } from "../schemas.js";
import { ThreadPool, type ThreadSetup } from "../threads/thread-pool.js";
import { type Connection, redisKeys } from "./connection.js";
import type { MarketSource } from "./market-source.js";

/** What a worker was started with. */
interface WorkerSetup {
  readonly connection: Connection;
  readonly file: StrategyFile;
  readonly market: MarketSource;
  readonly threads: number;
  readonly onNote?: (note: string) => void;
}

/** A worker's part in one search. */
export interface Service {
  /** Why it takes none of the jobs. */
  readonly refusal?: string;
  close(): Promise<void>;
}

const fingerprintSchema = z.object({
  version: z.string(),
  strategy: z.string(),
  namedFiles: z.string(),
  data: z.string(),
  options: z.looseObject({ symbols: runShape.symbols, benchmark: runShape.benchmark }),
});

/** Runs happen on threads, so a living worker always renews its locks, and a dead one's jobs pass on in seconds. */
const LOCKS = { lockDuration: 5000, stalledInterval: 1000, maxStalledCount: 5 };

export async function serve(fingerprint: unknown, own: WorkerSetup): Promise<Service> {
  const { connection, threads, onNote } = own;
  let setup: ThreadSetup;
  try {
    setup = await checkSearch(fingerprint, own);
  } catch (error) {
    const refusal = toFault(error).message.replace(/\.$/, "");
    onNote?.(`Refused a search: ${refusal}.`);
    return { refusal, close: async () => {} };
  }
  const pool = new ThreadPool(setup, threads);
  const run = async (job: Job): Promise<Outcome> =>
    // Hashed afresh, since a search that starts again after a file has changed is still the same search.
    job.files === parameterFilesHasher(setup.path, setup.market.folder)(job)
      ? pool.run(job)
      : { fault: { message: "A file that a parameter names differs on the worker." } };
  const worker = new connection.bullmq.Worker(
    redisKeys(shortHash(fingerprint)).queue,
    ({ data }) => run(jobSchema.parse(data)),
    { connection: connection.redis, concurrency: threads, ...LOCKS },
  );
  // BullMQ reconnects by itself, and a job whose result is lost on the way runs again.
  worker.on("error", () => {});
  onNote?.("Took up a search.");
  return { close: () => worker.close().finally(() => pool.close()) };
}

/** Throws unless the search's version, strategy and data are the worker's own. */
async function checkSearch(announced: unknown, { file, market: source }: WorkerSetup): Promise<ThreadSetup> {
  const fingerprint = fingerprintSchema.safeParse(announced).data;
  if (fingerprint?.version !== manifest.version)
    throw new InputError(`the worker's version of Credence, ${manifest.version}, differs`);
  if (fingerprint.strategy !== file.hash) throw new InputError("the hash of the worker's strategy differs");
  if ((await strategyHash(file.path)) !== file.hash)
    throw new InputError("the worker's strategy has changed since it started");
  const { symbols, benchmark } = fingerprint.options;
  const market = typeof source === "function" ? await source({ symbols, benchmark }) : source;
  if (fingerprint.data !== marketHash(market)) throw new InputError("the hash of the worker's data differs");
  if (fingerprint.namedFiles !== (await namedFilesHash(file.path, market.folder)))
    throw new InputError("the hash of the data files that the worker's strategy names differs");
  return {
    ...file,
    market,
    options: sharedOptions(checkRunOptions("A search", { ...fingerprint.options, market })),
  };
}
