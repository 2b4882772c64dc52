import { existsSync, realpathSync } from "node:fs";
import { InputError } from "../core/errors.js";
import { loadMarket } from "../data/load-market.js";
import type { Market } from "../data/market.js";
import { sampleMarket } from "../data/sample/sample-market.js";
import { holdsData } from "../report/output-folder.js";
import type { DataFlags } from "./data-flags.js";
import type { RunFlags } from "./run-flags.js";

type MarketFlags = DataFlags & Pick<RunFlags, "from" | "benchmark" | "riskFree" | "out">;

export async function marketFromFlags(flags: MarketFlags): Promise<Market> {
  const { data, symbols, from, benchmark, riskFree, out, currency } = flags;
  if (data === "sample" && currency)
    throw new InputError("The sample has no currency. Leave out --currency.");
  if (data === "sample") return sampleMarket();
  if (data === "yahoo") {
    if (!symbols) throw new InputError("--data yahoo needs --symbols, such as --symbols AAPL,MSFT.");
    const series = [benchmark, riskFree].filter((name) => typeof name === "string");
    const { loadYahoo } = await import("../data/yahoo/load-yahoo.js");
    return loadYahoo({ symbols, from, currency, series: series.filter((name) => !symbols.includes(name)) });
  }
  if (out !== undefined && [out, data].every(existsSync) && realpathSync(out) === realpathSync(data))
    throw holdsData(out);
  // The benchmark may be one of the other symbols, so with one it is the run that narrows them.
  const wanted = benchmark === undefined ? symbols : undefined;
  const { dateOrder, decimalMark, encoding, columns, timeZone, closeTime } = flags;
  return loadMarket(data, {
    symbols: wanted,
    dateOrder,
    decimalMark,
    encoding,
    columns,
    currency,
    timeZone,
    closeTime,
  });
}
