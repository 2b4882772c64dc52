import { Console } from "node:console";
import { workerData } from "piscina";
import { InputError } from "../../../core/errors.js";
import { checkRunOptions } from "../../run-options.js";
import { resolveSettings } from "../../settings.js";
import { collectSources } from "../../strategy-file.js";
import { hashSources, loadRecorded } from "../hashed-strategy.js";
import { type Job, toFault } from "../job.js";
import { runRecordedJob } from "../recorded-job.js";
import { unlessStalled } from "./stall.js";
import type { ThreadReply, ThreadSetup } from "./thread-pool.js";

type Handler = (job: Job) => Promise<ThreadReply>;

// What a strategy prints must stay out of the results on stdout.
globalThis.console = new Console(process.stderr);

async function prepare({ path, hash, market, options }: ThreadSetup): Promise<Handler> {
  const sources = await collectSources(path);
  if (hashSources(sources) !== hash) {
    throw new InputError(`${path}, or a file that it imports, changed during the search. Start it again.`);
  }
  const source = await unlessStalled(() => loadRecorded(path, sources));
  const settings = resolveSettings(checkRunOptions("A search", { ...options, market }));
  return (job) =>
    unlessStalled(() => runRecordedJob({ path, source }, settings, job)).catch((error) => ({
      broken: toFault(error),
    }));
}

// Piscina waits for ever on a thread that throws while it loads, so the fault goes back as each job's reply.
export default await prepare(workerData).catch(
  (error: unknown): Handler =>
    async () => ({ broken: toFault(error) }),
);
