import { once } from "node:events";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { builtFile } from "../../core/built-file.js";
import { InputError } from "../../core/errors.js";
import { nameOfFile } from "../files/file-names.js";
import { checkBarCount } from "../files/limits.js";
import type { PriceTable } from "./columns.js";
import { isSplitByDate, joinFiles } from "./joined-files.js";
import { type PriceOptions, type Prices, readPrices, readPriceTable } from "./price-file.js";

/** Files for threads to share out. `progress` is shared: the next file to take, and the bars read so far. */
interface Queue {
  readonly files: readonly string[];
  readonly options: PriceOptions;
  readonly progress: Int32Array;
}

/** What came of the file at `index`: its prices, or why it was refused. */
interface Outcome {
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
    if (prices.bars.length === wanted.size)
      return { ...prices, symbols: [...new Set([...prices.symbols, ...files.map(nameOfFile)])] };
  }
  return readAll(files, options);
}

async function readAll(files: readonly string[], options: PriceOptions): Promise<Prices> {
  const opened: PriceTable[] = [];
  // A few large files are better opened side by side.
  if (files.length > 2 * MOST_THREADS || threadsFor(files.slice(0, 2)) === 1) {
    for (const file of files.slice(0, 2)) opened.push(await readPriceTable(file, options));
  }
  if (isSplitByDate(opened)) return combine(await readJoined(files, options, opened));
  const parts = await readEach(files, options, opened);
  const counts = new Map<string, number>();
  for (const { bars } of parts)
    for (const { symbol } of bars) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  const sharing = new Set(parts.filter(({ bars }) => bars.some(({ symbol }) => counts.get(symbol) !== 1)));
  const joined = await readJoined(
    files.filter((_, index) => sharing.has(parts[index])),
    options,
  );
  return combine([...parts.filter((part) => !sharing.has(part)), ...joined]);
}

async function readJoined(
  files: readonly string[],
  options: PriceOptions,
  opened: readonly PriceTable[] = [],
): Promise<Prices[]> {
  return (await joinFiles(files, options, opened)).map((table) => readPrices(table, options));
}

/** In the order of the files. */
async function readEach(
  files: readonly string[],
  options: PriceOptions,
  opened: readonly PriceTable[],
): Promise<Prices[]> {
  const queue = { files, options, progress: new Int32Array(new SharedArrayBuffer(8)) };
  const workers = Array.from({ length: threadsFor(files) - 1 }, async (): Promise<Outcome[]> => {
    const worker = new Worker(builtFile("price-files.worker.js"), { workerData: queue, execArgv: [] });
    return (await once(worker, "message"))[0];
  });
  const outcomes = (await Promise.all([...workers, readQueue(queue, opened)]))
    .flat()
    .sort((a, b) => a.index - b.index);
  return outcomes.map(({ result }) => {
    if (typeof result === "string") throw new InputError(result);
    return result;
  });
}

function combine(parts: readonly Prices[]): Prices {
  const sources = new Map<string, string>();
  for (const {
    bars,
    uses: [{ file }],
  } of parts) {
    for (const { symbol } of bars) {
      const other = sources.get(symbol);
      if (other)
        throw new InputError(
          `${symbol} has prices in both ${other} and ${file}. Keep one set, or give them the same header with a symbol column.`,
        );
      sources.set(symbol, file);
    }
  }
  const bars = parts.flatMap((part) => part.bars);
  checkBarCount(
    "The data",
    bars.reduce((count, { days }) => count + days.length, 0),
  );
  return {
    bars,
    symbols: parts.flatMap(({ symbols }) => symbols),
    findings: parts.flatMap(({ findings }) => findings),
    uses: parts.flatMap(({ uses }) => uses),
  };
}

function threadsFor(files: readonly string[]): number {
  const bytes = files.reduce(
    (sum, file) =>
      sum + statSync(file).size * (/\.(gz|zip|parquet|xlsx)$/i.test(file) ? USUAL_COMPRESSION : 1),
    0,
  );
  return Math.min(Math.ceil(bytes / BYTES_A_THREAD), files.length, availableParallelism(), MOST_THREADS);
}

/**
 * Takes files in order until none is left. A refusal empties the queue, so the first one is always found.
 * `opened` are the first files' tables, where this thread has them already.
 */
export async function readQueue(
  { files, options, progress }: Queue,
  opened: readonly PriceTable[] = [],
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (let index = Atomics.add(progress, 0, 1); index < files.length; index = Atomics.add(progress, 0, 1)) {
    try {
      const result = readPrices(opened[index] ?? (await readPriceTable(files[index], options)), options);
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
