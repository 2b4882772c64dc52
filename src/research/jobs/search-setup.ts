import type { StrategySource } from "../../engine/strategy/strategy.js";
import type { CheckedRunOptions } from "../run-options.js";
import { resolveSettings, type Settings } from "../settings.js";
import { type SharedOptions, sharedOptions } from "./fingerprint.js";
import { loadStrategyFile, type StrategyFile } from "./hashed-strategy.js";

/** A strategy and the conditions under which a search tries it. */
export interface SearchSetup {
  readonly source: StrategySource;
  /** Where the strategy was given as a path. */
  readonly file?: StrategyFile;
  readonly settings: Settings;
  readonly options: SharedOptions;
}

export async function setUpSearch(
  strategy: StrategySource | string,
  options: CheckedRunOptions,
): Promise<SearchSetup> {
  const conditions = { settings: resolveSettings(options), options: sharedOptions(options) };
  if (typeof strategy !== "string") return { ...conditions, source: strategy };
  const file = await loadStrategyFile(strategy);
  return { ...conditions, source: file.source, file };
}
