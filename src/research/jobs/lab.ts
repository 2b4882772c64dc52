import type { StrategySource } from "../../engine/strategy.js";
import type { CheckedRunOptions } from "../run-options.js";
import { type Settings, settingsOf } from "../settings.js";
import { loadStrategyFile, type StrategyFile } from "../strategy-file.js";
import { type SharedOptions, sharedOptions } from "./study.js";

/** A strategy and the conditions under which a search tries it. */
export interface Lab {
  readonly source: StrategySource;
  /** Where the strategy was given as a path. */
  readonly file?: StrategyFile;
  readonly settings: Settings;
  readonly options: SharedOptions;
}

export async function openLab(strategy: StrategySource | string, options: CheckedRunOptions): Promise<Lab> {
  const conditions = { settings: settingsOf(options), options: sharedOptions(options) };
  if (typeof strategy !== "string") return { ...conditions, source: strategy };
  const file = await loadStrategyFile(strategy);
  return { ...conditions, source: file.source, file };
}
