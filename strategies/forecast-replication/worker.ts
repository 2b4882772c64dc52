import { InputError, loadMarket } from "credence";
import { type Job, runJob } from "./experiment.js";

const market = loadMarket(process.argv[2]);

process.on("message", async (job: Job) => process.send?.(await runJob(await market, job)));
process.on("uncaughtException", (error) => {
  console.error(error instanceof InputError ? `error: ${error.message}` : error);
  process.exit(1);
});
