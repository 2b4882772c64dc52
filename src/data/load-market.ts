import { statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../core/errors.js";
import { buildMarket } from "./build-market.js";
import { describeEarlyEnds, findEarlyEnds, lateSymbols } from "./delistings.js";
import { summarise } from "./findings.js";
import type { LoadOptions } from "./load-options.js";
import type { Market } from "./market.js";
import { readData } from "./read-data.js";
import type { Reading } from "./read-source.js";

/** Reads a data folder, Lean's folder or one price file. Data that would falsify a result is refused. */
export async function loadMarket(source: string, options?: LoadOptions): Promise<Market> {
  const market = marketFromReading(await readData(source, options));
  return { ...market, folder: statSync(source).isDirectory() ? source : dirname(source) };
}

/** `stillListed` are the symbols that are known to trade again after the data's end. */
export function marketFromReading(
  { findings, ...parts }: Reading,
  stillListed?: ReadonlySet<string>,
): Market {
  const [fault] = summarise(findings, "fault");
  if (fault !== undefined) throw new InputError(fault);
  const ends = findEarlyEnds(parts.bars, stillListed);
  const notes = [...summarise(findings, "warning"), ...describeEarlyEnds(ends)];
  return buildMarket({ ...parts, late: lateSymbols(ends), notes });
}
