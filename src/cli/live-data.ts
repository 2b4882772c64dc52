import { DAY_MILLISECONDS, parseDay } from "../data/day.js";
import { symbolFinder } from "../data/files/symbols.js";
import type { DataFlags } from "./data-flags.js";

// What the commands that give real orders need of their data.

/** Longer than a weekend with a holiday. */
const STALE_DAYS = 4;

/** A holding outside `--symbols` is sold, which takes its price. Undefined for all the symbols of the data. */
export function symbolsToRead(
  { data, symbols }: DataFlags,
  held: readonly string[],
): readonly string[] | undefined {
  if (!symbols) return undefined;
  const find = symbolFinder(symbols);
  const outside = held.filter((name) => find(name) === undefined);
  return outside.length === 0 || data === "yahoo" ? [...symbols, ...outside] : undefined;
}

export function dataNotes({ date, simulated }: { date: string; simulated: boolean }): string[] {
  if (simulated) return ["These orders are for simulated data. Give your own with --data."];
  const age = Math.floor(Date.now() / DAY_MILLISECONDS) - parseDay(date);
  return age > STALE_DAYS ? [`The data is from ${date}, ${age} days ago. Update it before you trade.`] : [];
}
