import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { LoadOptions } from "./load-options.js";
import type { Market } from "./market.js";
import { marketFromReading } from "./market-from-reading.js";
import { readData } from "./read-data.js";

/** Reads a data folder, Lean's folder or one price file. Data that would falsify a result is refused. */
export async function loadMarket(source: string, options?: LoadOptions): Promise<Market> {
  const market = marketFromReading(await readData(source, options));
  return { ...market, folder: statSync(source).isDirectory() ? source : dirname(source) };
}
