import { type CompareOptions, compareShape } from "../research/compare.js";
import { marketFromFlags } from "./market-from-flags.js";
import { printNote, showProgress } from "./progress.js";
import type { RunFlags } from "./run-flags.js";

/** The options of `compare` that a command's run flags ask for, with progress and the log on stderr. */
export async function optionsFromFlags(flags: RunFlags): Promise<CompareOptions> {
  const given = Object.entries(flags).filter(([name]) => Object.hasOwn(compareShape, name));
  return {
    ...Object.fromEntries(given),
    market: await marketFromFlags(flags),
    onProgress: process.stderr.isTTY ? showProgress : undefined,
    onLog: ({ date, message }) => printNote(`${date} ${message}`),
  };
}
