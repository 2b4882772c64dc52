import { join } from "node:path";
import type { Classifier } from "./classifier.js";
import { sentimentScore } from "./labels.js";
import { findModel, type TextModel } from "./model.js";
import type { ModelSource } from "./model-files.js";
import { digest, ScoreCache } from "./score-cache.js";

/** Texts are tokenised this many at a time, which bounds the memory that a large file takes. */
const CHUNK_TEXTS = 4096;
/** Six decimals are about what single precision gives. */
const SCORE_STEPS = 1e6;

/** Scores each distinct text once and for all. The model is loaded only when a text is not in the cache. */
export class Scorer {
  readonly #source: ModelSource;
  readonly #model: TextModel;
  readonly #cache: ScoreCache;
  #classifier?: Promise<Classifier>;

  constructor(source: ModelSource, cacheFolder: string) {
    this.#source = source;
    this.#model = findModel(source);
    this.#cache = new ScoreCache(join(cacheFolder, `${this.#model.identity}.v1.txt`));
  }

  /** P(positive) − P(negative) for each text; 0 for a blank one. */
  async score(texts: readonly string[]): Promise<Float64Array> {
    const missing = new Map<string, string>();
    const keys = texts.map((text) => {
      const input = this.#model.prepare(text);
      if (input.trim() === "") return "";
      const key = digest(input);
      if (this.#cache.get(key) === undefined) missing.set(key, input);
      return key;
    });
    if (missing.size > 0) await this.#fill([...missing.keys()], [...missing.values()]);
    return Float64Array.from(keys, (key) => this.#cache.get(key) ?? 0);
  }

  async dispose(): Promise<void> {
    await (await this.#classifier?.catch(() => undefined))?.dispose();
    this.#classifier = undefined;
  }

  async #fill(keys: readonly string[], inputs: readonly string[]): Promise<void> {
    this.#classifier ??= this.#model.open();
    const classifier = await this.#classifier;
    let done = 0;
    for (let start = 0; start < inputs.length; start += CHUNK_TEXTS) {
      for await (const batch of classifier.classify(inputs.slice(start, start + CHUNK_TEXTS))) {
        // Adding 0 turns a score of −0 into the 0 that the cache would give back.
        this.#cache.add(
          batch.map(([place, probabilities]) => [
            keys[start + place],
            Math.round(sentimentScore(probabilities) * SCORE_STEPS) / SCORE_STEPS + 0,
          ]),
        );
        done += batch.length;
        this.#source.onProgress?.("Scoring", done / inputs.length);
      }
    }
  }
}
