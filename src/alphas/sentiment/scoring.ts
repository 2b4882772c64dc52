import * as z from "zod";
import { callable, count, parseOptions } from "../../core/options.js";
import { cacheFolder } from "../../data/cache-folder.js";
import type { ModelSource } from "../../learn/text/model-files.js";
import type { Scorer } from "../../learn/text/scorer.js";

const DEFAULT_MODEL = "Xenova/finbert";

export interface ModelOptions {
  /** A text-classification model with ONNX weights, by hub name or folder. Default `"Xenova/finbert"`. */
  readonly model?: string;
  /** Runs 8-bit weights, which are faster and move the scores a little. Default `false`. */
  readonly quantised?: boolean;
  /** Default: one for each core. */
  readonly threads?: number;
}

export interface ScoreOptions extends ModelOptions {
  /** `done` runs from 0 to 1 for each label. */
  readonly onProgress?: (label: string, done: number) => void;
}

export const modelShape = {
  model: z.string().min(1, "must name a model or a folder").default(DEFAULT_MODEL),
  quantised: z.boolean().default(false),
  threads: count().optional(),
};

export function modelSource({ model = DEFAULT_MODEL, ...rest }: ScoreOptions): ModelSource {
  return { ...rest, model, downloads: cacheFolder("models") };
}

export async function openScorer(options: ScoreOptions): Promise<Scorer> {
  const { Scorer } = await import("../../learn/text/scorer.js");
  return new Scorer(modelSource(options), cacheFolder("sentiment"));
}

/** P(positive) − P(negative) for each text, and 0 for a blank one. Scores are kept in the user's cache. */
export async function scoreTexts(texts: readonly string[], options?: ScoreOptions): Promise<Float64Array> {
  parseOptions("scoreTexts", { texts: z.array(z.string()) }, { texts });
  const shape = { ...modelShape, onProgress: callable<ScoreOptions["onProgress"]>().optional() };
  const scorer = await openScorer(parseOptions("scoreTexts", shape, options));
  try {
    return await scorer.score(texts);
  } finally {
    await scorer.dispose();
  }
}
