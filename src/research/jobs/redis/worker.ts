import { availableParallelism } from "node:os";
import * as z from "zod";
import { InputError } from "../../../core/errors.js";
import { callable, parseOptions } from "../../../core/options.js";
import { runShape } from "../../run-options.js";
import { scaleShape } from "../dispatcher.js";
import { shortHash } from "../fingerprint.js";
import { loadStrategyFile } from "../hashed-strategy.js";
import { connect, describeFailure, redisKeys } from "./connection.js";
import type { MarketSource } from "./market-source.js";
import type { Service } from "./service.js";

export interface WorkerOptions {
  /** A `redis://` URL, or `rediss://` for TLS. */
  readonly redis: string;
  /** The path of the only strategy that it runs. */
  readonly strategy: string;
  readonly market: MarketSource;
  /** Default: one for each core. */
  readonly threads?: number;
  /** Called when it starts, and when it takes up or refuses a search. */
  readonly onNote?: (note: string) => void;
}

export interface RunningWorker {
  /** Finishes the runs under way, and disconnects. */
  close(): Promise<void>;
}

const shape = {
  redis: z.string(),
  strategy: z.string(),
  market: z.union([callable<MarketSource>(), runShape.market]),
  threads: scaleShape.threads,
  onNote: scaleShape.onNote,
};

/** Searches announce themselves every second. */
const ANSWER_SECONDS = 5;
const SILENCE_MILLISECONDS = 10_000;

/** Serves every search on a Redis whose strategy, data and version are its own, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const {
    redis: url,
    strategy,
    market,
    threads = availableParallelism(),
    onNote,
  } = parseOptions("startWorker", shape, options);
  const { serve } = await import("./service.js");
  const file = await loadStrategyFile(strategy);
  const connection = await connect(url, { maxRetriesPerRequest: null });
  const { redis, channel, address } = connection;
  const searches = new Map<string, { service: Promise<Service>; silence: NodeJS.Timeout }>();

  const drop = async (id: string): Promise<void> => {
    const search = searches.get(id);
    searches.delete(id);
    clearTimeout(search?.silence);
    await (await search?.service)?.close();
  };
  const answer = async (announcement: string): Promise<void> => {
    const fingerprint: unknown = JSON.parse(announcement);
    const id = shortHash(fingerprint);
    const search = searches.get(id) ?? {
      service: serve(fingerprint, { connection, file, market, threads, onNote }),
      silence: setTimeout(() => drop(id).catch(report), SILENCE_MILLISECONDS),
    };
    searches.set(id, search);
    search.silence.refresh();
    const { refusal } = await search.service;
    await redis.set(redisKeys(id)[refusal ? "refused" : "served"], refusal ?? "yes", "EX", ANSWER_SECONDS);
  };
  const report = (error: Error): void => onNote?.(`Could not answer a search: ${error.message}`);

  const listener = redis.duplicate().on("error", () => {});
  listener.on("message", (_, announcement) => answer(announcement).catch(report));
  const close = async (): Promise<void> => {
    listener.disconnect();
    await Promise.all([...searches.keys()].map(drop));
    redis.disconnect();
  };
  try {
    await listener.subscribe(channel);
  } catch (error) {
    await close();
    throw new InputError(`Cannot subscribe to ${channel} on Redis at ${address}: ${describeFailure(error)}.`);
  }
  onNote?.(`Waiting for searches of ${strategy} at ${address}.`);
  return { close };
}
