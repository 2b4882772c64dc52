import { statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../core/errors.js";
import { buildMarket } from "./build-market.js";
import { summarise } from "./findings.js";
import type { LoadOptions } from "./load-options.js";
import type { Market } from "./market.js";
import { readData } from "./read-data.js";

/** Reads a data folder, Lean's folder or one price file. Data that would falsify a result is refused. */
export async function loadMarket(source: string, options?: LoadOptions): Promise<Market> {
  const { findings, ...parts } = await readData(source, options);
  const [fault] = summarise(findings, "fault");
  if (fault !== undefined) throw new InputError(fault);
  const folder = statSync(source).isDirectory() ? source : dirname(source);
  return { ...buildMarket({ ...parts, notes: summarise(findings, "warning") }), folder };
}
