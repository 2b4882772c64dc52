import { softmax } from "../softmax.js";

/** How much the network's logits and the n-grams' margins each count. */
interface Blend {
  readonly network: number;
  readonly nGrams: number;
}

/** The outputs of the two models for one text, in the order of `SENTIMENTS`. */
interface ModelOutputs {
  readonly logits: ArrayLike<number>;
  readonly margins: readonly number[];
}

/** The blend when there is little to choose one on. */
const USUAL: Blend = { network: 0.5, nGrams: 1 };
const STEPS = 30;

export function blended({ network, nGrams }: Blend, { logits, margins }: ModelOutputs): number[] {
  return softmax(margins.map((margin, label) => network * logits[label] + nGrams * margin));
}

/** The blend of least log loss on held-out texts, with a normal prior about the usual one, from a grid. */
export function chooseBlend(outputs: readonly ModelOutputs[], labels: readonly number[]): Blend {
  const multiples = Array.from({ length: STEPS + 1 }, (_, step) => step / 10);
  let best = { blend: USUAL, loss: Infinity };
  for (const first of multiples) {
    for (const second of multiples) {
      const blend = { network: first * USUAL.network, nGrams: second * USUAL.nGrams };
      const loss = outputs.reduce(
        (total, output, place) => total - Math.log(blended(blend, output)[labels[place]]),
        (first - 1) ** 2 + (second - 1) ** 2,
      );
      if (loss < best.loss) best = { blend, loss };
    }
  }
  return best.blend;
}
