import { InputError } from "../../math/errors.js";
import { checkBarCount } from "../files/limits.js";
import { nameOfFile } from "../files/symbols.js";
import { type PriceOptions, type Prices, readPriceFile } from "./price-file.js";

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
  const results: Prices[] = [];
  const fileOf = new Map<string, string>();
  let barCount = 0;
  for (const file of files) {
    const prices = await readPriceFile(file, options);
    for (const { symbol, days } of prices.bars) {
      const other = fileOf.get(symbol);
      if (other) throw new InputError(`${symbol} has prices in both ${other} and ${file}. Keep one set.`);
      fileOf.set(symbol, file);
      barCount += days.length;
    }
    checkBarCount("The data", barCount);
    results.push(prices);
  }
  return {
    bars: results.flatMap(({ bars }) => bars),
    symbols: results.flatMap(({ symbols }) => symbols),
    findings: results.flatMap(({ findings }) => findings),
  };
}
