import { parentPort, workerData } from "node:worker_threads";
import { readQueue } from "./price-files.js";

const outcomes = await readQueue(workerData);
const columns = outcomes
  .flatMap(({ result }) => (typeof result === "string" ? [] : result.bars))
  .flatMap((bars) => Object.values(bars).filter(ArrayBuffer.isView));
parentPort?.postMessage(outcomes, [...new Set(columns.map(({ buffer }) => buffer as ArrayBuffer))]);
