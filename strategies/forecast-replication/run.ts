// node --import jiti/register strategies/forecast-replication/run.ts <data folder> [seeds] [processes]
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { HOLDING_BARS, type Job, type Outcome } from "./experiment.js";
import { MODELS } from "./strategy.js";
import { formatTables } from "./tables.js";

const [folder, seeds = "1", processes = String(availableParallelism())] = process.argv.slice(2);
if (!folder || ![seeds, processes].every((text) => /^[1-9]\d*$/.test(text))) {
  console.error("Give a data folder, and then if you like the number of seeds and the number of processes.");
  process.exit(1);
}

const jobs = Array.from({ length: Number(seeds) }, (_, seed) =>
  HOLDING_BARS.flatMap((holdingBars) => MODELS.map((model): Job => ({ model, holdingBars, seed }))),
).flat();
const outcomes: Outcome[][] = [];
const queue = jobs.entries();
let done = 0;

async function work(): Promise<void> {
  const worker = fork(new URL("worker.ts", import.meta.url), [folder]);
  worker.on("exit", (code) => code === 0 || process.exit(1));
  for (const [place, job] of queue) {
    worker.send(job);
    [outcomes[place]] = await once(worker, "message");
    console.error(
      `${++done} of ${jobs.length}: ${job.model}, held ${job.holdingBars} days, seed ${job.seed}`,
    );
  }
  worker.disconnect();
}

await Promise.all(Array.from({ length: Math.min(Number(processes), jobs.length) }, work));
console.log(formatTables(outcomes.flat()));
