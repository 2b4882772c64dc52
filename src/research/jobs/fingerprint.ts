import { createHash } from "node:crypto";
import manifest from "../../../package.json" with { type: "json" };
import type { Market } from "../../data/market.js";
import { marketHash } from "../../data/market-hash.js";
import { type Conditions, recordConditions } from "../conditions.js";
import type { CheckedRunOptions } from "../run-options.js";
import type { StrategyFile } from "./hashed-strategy.js";
import { namedFilesHash } from "./named-files.js";

/** The options of a run that are the same for all jobs of a search. */
export type SharedOptions = Omit<Conditions, "market" | "from" | "to" | "param">;

/** All that a job's outcome depends on, besides the job. The strategy, the files it names and the data stand as hashes. */
export interface Fingerprint {
  readonly version: string;
  readonly strategy: string;
  readonly namedFiles: string;
  readonly data: string;
  readonly options: SharedOptions;
}

export function sharedOptions(options: CheckedRunOptions): SharedOptions {
  const { from: _from, to: _to, param: _param, ...shared } = recordConditions(options);
  return shared;
}

export async function fingerprintSearch(
  file: StrategyFile,
  market: Market,
  options: SharedOptions,
): Promise<Fingerprint> {
  const namedFiles = await namedFilesHash(file.path, market.folder);
  return { version: manifest.version, strategy: file.hash, namedFiles, data: marketHash(market), options };
}

/** A name for a file, a queue or a queued job. */
export function shortHash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}
