import { once } from "node:events";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { builtFile } from "../../core/built-file.js";
import { InputError } from "../../core/errors.js";
import { checkBarCount } from "../files/limits.js";
import { nameOfFile } from "../files/symbols.js";
import { type PriceOptions, type Prices, readPriceFile } from "./price-file.js";

/** Files for threads to share out. `progress` is shared: the next file to take, and the bars read so far. */
export interface Queue {
  readonly files: readonly string[];
  readonly options: PriceOptions;
  readonly progress: Int32Array;
}

/** What came of the file at `index`: its prices, or why it was refused. */
export interface Outcome {
  readonly index: number;
  readonly result: Prices | string;
}

/** About what one thread parses while another starts and warms up. */
const BYTES_A_THREAD = 20e6;
const USUAL_COMPRESSION = 3;
const MOST_THREADS = 4;

/** Reads price files. Where every symbol that is asked for has a file of its name, the rest are not opened. */
export async function readPriceFiles(files: readonly string[], options: PriceOptions): Promise<Prices> {
  const wanted = new Set(options.symbols);
  const named = files.filter((file) => wanted.has(nameOfFile(file)));
  if (named.length > 0 && named.length === wanted.size && named.length < files.length) {
    const prices = await readAll(named, options);
    if (prices.bars.length === wanted.size) return prices;
  }
  return readAll(files, options);
}

async function readAll(files: readonly string[], options: PriceOptions): Promise<Prices> {
  const queue = { files, options, progress: new Int32Array(new SharedArrayBuffer(8)) };
  const helpers = Array.from({ length: threadsFor(files) - 1 }, async (): Promise<Outcome[]> => {
    const worker = new Worker(builtFile("price-files.worker.js"), { workerData: queue, execArgv: [] });
    return (await once(worker, "message"))[0];
  });
  const outcomes = (await Promise.all([...helpers, readQueue(queue)]))
    .flat()
    .sort((a, b) => a.index - b.index);
  const fileOf = new Map<string, string>();
  const results = outcomes.map(({ index, result }) => {
    if (typeof result === "string") throw new InputError(result);
    for (const { symbol } of result.bars) {
      const other = fileOf.get(symbol);
      if (other)
        throw new InputError(`${symbol} has prices in both ${other} and ${files[index]}. Keep one set.`);
      fileOf.set(symbol, files[index]);
    }
    return result;
  });
  return {
    bars: results.flatMap(({ bars }) => bars),
    symbols: results.flatMap(({ symbols }) => symbols),
    findings: results.flatMap(({ findings }) => findings),
  };
}

function threadsFor(files: readonly string[]): number {
  const bytes = files.reduce(
    (sum, file) => sum + statSync(file).size * (/\.(gz|zip|parquet)$/i.test(file) ? USUAL_COMPRESSION : 1),
    0,
  );
  return Math.min(Math.ceil(bytes / BYTES_A_THREAD), files.length, availableParallelism(), MOST_THREADS);
}

/** Takes files in order until none is left. A refusal empties the queue, so the first one is always found. */
export async function readQueue({ files, options, progress }: Queue): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (let index = Atomics.add(progress, 0, 1); index < files.length; index = Atomics.add(progress, 0, 1)) {
    try {
      const result = await readPriceFile(files[index], options);
      const bars = result.bars.reduce((sum, { days }) => sum + days.length, 0);
      checkBarCount("The data", Atomics.add(progress, 1, bars) + bars);
      outcomes.push({ index, result });
    } catch (error) {
      Atomics.store(progress, 0, files.length);
      if (!(error instanceof InputError)) throw error;
      outcomes.push({ index, result: error.message });
    }
  }
  return outcomes;
}
