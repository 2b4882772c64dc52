import { InputError } from "../../core/errors.js";
import { softmax } from "../softmax.js";
import { parseLabel, SENTIMENTS } from "./labels.js";
import type { ModelSource } from "./model-files.js";
import { openTransformer } from "./transformer.js";

export interface Classifier {
  /** Yields probabilities in the order of `SENTIMENTS`, a batch at a time, each with its text's place. */
  classify(texts: readonly string[]): AsyncGenerator<[number, number[]][]>;
  dispose(): Promise<unknown>;
}

/** A text-classification model whose labels are matched by name, since checkpoints order them differently. */
export async function openPretrained(source: ModelSource): Promise<Classifier> {
  const transformer = await openTransformer(source, "logits");
  const { labels } = transformer;
  const classes = labels.map(parseLabel);
  if (classes.includes(-1) || !classes.includes(0) || !classes.includes(2)) {
    await transformer.dispose();
    const has = labels.length > 0 ? `has the labels ${labels.join(", ")}` : "has no classifier";
    throw new InputError(
      `The model "${source.model}" ${has}. Scoring needs labels named positive and negative (or bullish and ` +
        "bearish), and at most neutral besides. Name them in id2label of its config.json, or tune it with " +
        "credence sentiment train.",
    );
  }
  return {
    async *classify(texts): AsyncGenerator<[number, number[]][]> {
      for await (const batch of transformer.run(texts.map(transformer.tokenise))) {
        yield batch.map(([place, logits]) => {
          const probabilities = SENTIMENTS.map(() => 0);
          for (const [label, share] of softmax([...logits]).entries()) probabilities[classes[label]] += share;
          return [place, probabilities];
        });
      }
    },
    dispose: transformer.dispose,
  };
}
