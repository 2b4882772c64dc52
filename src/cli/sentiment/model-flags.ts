import {
  type ModelOptions,
  modelShape,
  type ScoreOptions,
  scoreTexts,
} from "../../alphas/sentiment/scoring.js";
import { parseOptions } from "../../core/options.js";
import { showProgress } from "../progress.js";

export function modelOptions({ model, quantised, threads }: ModelOptions): ScoreOptions {
  const options = parseOptions("credence sentiment", modelShape, { model, quantised, threads });
  return { ...options, onProgress: showProgress };
}

/** Fills in the scores that are NaN, except where there is no text either. Returns how many it filled. */
export async function fillScores(
  texts: readonly string[],
  scores: Float64Array,
  flags: ModelOptions,
): Promise<number> {
  const options = modelOptions(flags);
  const missing = [...scores.keys()].filter((row) => Number.isNaN(scores[row]) && texts[row] !== "");
  if (missing.length === 0) return 0;
  const found = await scoreTexts(
    missing.map((row) => texts[row]),
    options,
  );
  for (const [place, row] of missing.entries()) scores[row] = found[place];
  return missing.length;
}
