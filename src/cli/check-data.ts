import { measureCoverage } from "../data/coverage.js";
import { unknownSymbol } from "../data/files/symbols.js";
import type { Market } from "../data/market.js";
import { readData } from "../data/read-data.js";
import type { Reading } from "../data/read-source.js";
import { formatCoverage } from "../report/coverage.js";
import type { DataFlags } from "./data-flags.js";
import { marketFromFlags } from "./market-from-flags.js";
import { print, printJson } from "./print.js";

/** Exits with 1 where the data has a fault that would stop a run. */
export async function checkData({ json, ...flags }: DataFlags & { json?: boolean }): Promise<void> {
  const { data, ...options } = flags;
  const isOnDisk = data !== "sample" && data !== "yahoo";
  const reading = isOnDisk ? await readData(data, options) : toReading(await marketFromFlags(flags), flags);
  const coverage = measureCoverage(reading);
  if (json) printJson(coverage);
  else print(formatCoverage(coverage));
  if (coverage.findings.some(({ level }) => level === "fault")) process.exitCode = 1;
}

function toReading(market: Market, { data, symbols }: DataFlags): Reading {
  const absent = symbols?.find((symbol) => !market.symbols.includes(symbol));
  if (absent !== undefined) throw unknownSymbol("The symbols include", absent, market.symbols, data);
  const bars = market.securities.filter(({ symbol }) => symbols?.includes(symbol) ?? true);
  return {
    ...market,
    bars,
    snapshots: bars.flatMap(({ snapshots }) => snapshots),
    posts: bars.flatMap(({ posts }) => posts ?? []),
    findings: market.notes.map((message) => ({ level: "warning", kind: message, message })),
  };
}
