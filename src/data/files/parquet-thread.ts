import { Piscina } from "piscina";
import { builtFile } from "../../core/built-file.js";
import { InputError } from "../../core/errors.js";

/** Many times what a sound file takes on a busy machine. */
const LEAST_SECONDS = 10;
const SECONDS_A_BYTE = 5e-6;

const pool = new Piscina({
  filename: builtFile("parquet.worker.js"),
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: 1000,
  execArgv: [],
});
/** Files take turns, so that waiting for the thread counts against no limit. */
let turn: Promise<unknown> = Promise.resolve();

/** A Parquet file as CSV. A damaged one can make the decoder loop, so it runs on a thread that can be stopped. */
export function readParquet(
  name: string,
  bytes: Uint8Array,
  limitSeconds: number = LEAST_SECONDS + SECONDS_A_BYTE * bytes.length,
): Promise<Buffer> {
  const csv = turn.then(async () => {
    const signal = AbortSignal.timeout(Math.ceil(limitSeconds * 1000));
    const result: Uint8Array | string = await pool.run([name, bytes], { signal }).catch((error) => {
      throw signal.aborted
        ? new Error(`it was still being decoded after ${Math.round(limitSeconds)} s`)
        : error;
    });
    if (typeof result === "string") throw new InputError(result);
    return Buffer.from(result.buffer, result.byteOffset, result.length);
  });
  turn = csv.catch(() => undefined);
  return csv;
}
