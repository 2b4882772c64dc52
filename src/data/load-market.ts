import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import * as z from "zod";
import { InputError } from "../math/errors.js";
import { parseOptions } from "../math/options.js";
import { buildMarket } from "./build-market.js";
import { type Conventions, conventionsShape, type ExchangeClock } from "./files/conventions.js";
import { allFiles, listContents } from "./files/folder.js";
import { summarise } from "./findings.js";
import type { Market } from "./market.js";
import { cached } from "./market-cache.js";
import type { Reading } from "./read-source.js";

export interface LoadOptions extends Conventions, ExchangeClock {
  /** Default: all. */
  readonly symbols?: readonly string[];
  /** Whether to keep the parsed data in the user's cache folder. Default: true. */
  readonly cache?: boolean;
}

const OPTIONS = {
  symbols: z.array(z.string()).min(1, "must name at least one symbol").optional(),
  timeZone: z.string().optional(),
  closeTime: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "must be a time such as 16:00")
    .optional(),
  ...conventionsShape,
  cache: z.boolean().default(true),
};

/** Reads a data folder, Lean's folder or one price file. Data that would falsify a result is refused. */
export async function loadMarket(source: string, options?: LoadOptions): Promise<Market> {
  const { findings, ...parts } = await readData(source, options);
  const [fault] = summarise(findings, "fault");
  if (fault !== undefined) throw new InputError(fault);
  const folder = statSync(source).isDirectory() ? source : dirname(source);
  return { ...buildMarket({ ...parts, notes: summarise(findings, "warning") }), folder };
}

/** A source's contents, faults and all. */
export async function readData(source: string, given?: LoadOptions): Promise<Reading> {
  const { cache, ...options } = parseOptions("loadMarket", OPTIONS, given);
  if (typeof source !== "string" || source === "")
    throw new InputError("loadMarket needs the path of a folder or a file.");
  const contents = listContents(source);
  const read = async (): Promise<Reading> =>
    (await import("./read-source.js")).readSource(source, contents, options);
  return cache
    ? cached(JSON.stringify([resolve(source), source, options]), allFiles(contents), read)
    : read();
}
