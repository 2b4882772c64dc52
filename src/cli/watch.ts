import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { builtFile } from "../core/built-file.js";
import { STALLED } from "../core/errors.js";
import { formatVariants } from "../report/variant-lines.js";
import { sharedMarket } from "../research/jobs/threads/shared-market.js";
import { collectSources, isFile } from "../research/strategy-file.js";
import type { Variant } from "../research/variant-history.js";
import { marketFromFlags } from "./market-from-flags.js";
import { print } from "./print.js";
import { printNote } from "./progress.js";
import { recordedCommand } from "./recorded-command.js";
import type { RunFlags } from "./run-flags.js";
import type { WatchedRun } from "./watch.worker.js";

/** Editors save in many ways, some of which replace the file, and only polling sees them all. */
const POLL_MILLISECONDS = 100;
/** What Node exits with when it is left waiting on a promise. */
const UNSETTLED_EXIT_CODE = 13;

/** The user's own files that the strategies import. A file that an editor is replacing is missing for a moment. */
async function listSources(files: readonly string[]): Promise<string[]> {
  const sources = await Promise.all(files.filter(isFile).map(collectSources));
  return [
    ...files,
    ...sources.flatMap((each) => [...each.keys()]).filter((path) => !/[\\/]node_modules[\\/]/.test(path)),
  ];
}

function stamp(paths: readonly string[]): string {
  return paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs).join();
}

/**
 * Runs again at each save, until it is stopped. Each run has a thread of its own, which shares the data. So it imports
 * the code afresh, and a run that fails or never ends does not end the watch.
 */
export async function watch(files: readonly string[], flags: RunFlags): Promise<void> {
  await Promise.all(files.map(collectSources));
  const market = sharedMarket(await marketFromFlags(flags));
  const history: Variant[] = [];
  for (;;) {
    const paths = await listSources(files);
    const seen = stamp(paths);
    const workerData: WatchedRun = { files, flags, market, command: recordedCommand() };
    const before = history.length;
    const worker = new Worker(builtFile("watch.worker.js"), { workerData });
    worker.on("message", (variant: Variant) => history.push(variant));
    worker.on("error", (error) => console.error(error));
    let isSaved = false;
    worker.on("exit", (code) => {
      if (isSaved) return;
      if (before > 0 && history.length > before) print(`\n${formatVariants(history)}`);
      if (code === UNSETTLED_EXIT_CODE) printNote(`error: ${STALLED}`);
      printNote(`Watching ${files.join(", ")}. Save to run again, or press Ctrl+C to stop.`);
    });
    while (stamp(paths) === seen) await sleep(POLL_MILLISECONDS);
    isSaved = true;
    await Promise.all([worker.terminate(), sleep(POLL_MILLISECONDS)]);
    print("");
  }
}
