import { blended } from "./blend.js";
import type { Classifier } from "./classifier.js";
import { SENTIMENTS } from "./labels.js";
import type { ModelSource } from "./model-files.js";
import { nGramMargins } from "./n-grams.js";
import { openTransformer } from "./transformer.js";
import type { TunedModel } from "./tuned-folder.js";

/** W × (mean row of `tokens`) + b, where `head` holds W by class and then b. */
export function headLogits(head: Float32Array, tokens: Float32Array): number[] {
  const width = head.length / SENTIMENTS.length - 1;
  const totals = new Float64Array(width);
  for (let start = 0; start < tokens.length; start += width) {
    for (let column = 0; column < width; column++) totals[column] += tokens[start + column];
  }
  return SENTIMENTS.map((_, label) => {
    let product = 0;
    for (let column = 0; column < width; column++) product += head[label * width + column] * totals[column];
    return (product * width) / tokens.length + head[SENTIMENTS.length * width + label];
  });
}

/** A tuned encoder and its head, blended with n-grams. */
export async function openTuned(
  source: ModelSource,
  { blend, head, nGrams }: TunedModel,
): Promise<Classifier> {
  const transformer = await openTransformer(source, "last_hidden_state");
  return {
    async *classify(texts): AsyncGenerator<[number, number[]][]> {
      for await (const batch of transformer.run(texts.map(transformer.tokenise))) {
        yield batch.map(([place, tokens]) => [
          place,
          blended(blend, { logits: headLogits(head, tokens), margins: nGramMargins(nGrams, texts[place]) }),
        ]);
      }
    },
    dispose: transformer.dispose,
  };
}
