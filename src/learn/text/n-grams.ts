import type { Random } from "../../math/random.js";
import { SENTIMENTS } from "./labels.js";

// Saved models rest on these features. A change to them needs a new format, with this one kept for old folders.
const WORD_BUCKETS = 2 ** 19;
const BUCKETS = 2 * WORD_BUCKETS;
const LONGEST_RUN = 5;
const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
const FNV_START = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

const CLASSES = SENTIMENTS.length;
/** A bucket's row holds its inverse document frequency, and then its weight for each class. */
const ROW = 1 + CLASSES;
/** A last row holds the intercepts. */
const N_GRAM_WEIGHTS = (BUCKETS + 1) * ROW;

/** The penalty C of the support vector machine. */
const COST = 0.5;
const PASSES = 20;

interface Features {
  readonly buckets: Int32Array;
  readonly values: Float32Array;
}

function toBucket(hash: number): number {
  return (hash ^ (hash >>> 15)) & (WORD_BUCKETS - 1);
}

function extend(hash: number, text: string): number {
  let result = hash;
  for (let i = 0; i < text.length; i++) result = Math.imul(result ^ text.charCodeAt(i), FNV_PRIME);
  return result;
}

/** Words and pairs of words, then runs of 2 to 5 characters in a word. All cashtags are alike, as are numbers. */
function hashNGrams(text: string): Int32Array {
  const plain = text
    .toLowerCase()
    .replace(/\$[a-z][a-z.]*/g, "$t")
    .replace(/\d+/g, "0");
  const buckets = new Set<number>();
  let previous: number | undefined;
  for (const token of plain.match(TOKEN) ?? []) {
    if (previous !== undefined) buckets.add(toBucket(extend(previous, ` ${token}`)));
    previous = extend(FNV_START, token);
    buckets.add(toBucket(previous));
  }
  for (const word of plain.split(" ")) {
    const padded = ` ${word} `;
    for (let start = 0; start < padded.length; start++) {
      let hash = extend(FNV_START, padded[start]);
      for (let end = start + 1; end < Math.min(start + LONGEST_RUN, padded.length); end++) {
        hash = extend(hash, padded[end]);
        buckets.add(WORD_BUCKETS + toBucket(hash));
      }
    }
  }
  return Int32Array.from([...buckets, BUCKETS]);
}

/** Inverse document frequencies, scaled so that the words and the characters each have length 1. */
function weighFeatures(buckets: Int32Array, weights: Float32Array): Features {
  const squares = [0, 0, 0];
  for (const bucket of buckets) squares[Math.floor(bucket / WORD_BUCKETS)] += weights[bucket * ROW] ** 2;
  const lengths = squares.map((total) => Math.sqrt(total) || 1);
  const values = new Float32Array(buckets.length);
  for (let i = 0; i < buckets.length; i++) {
    values[i] = weights[buckets[i] * ROW] / lengths[Math.floor(buckets[i] / WORD_BUCKETS)];
  }
  return { buckets, values };
}

function classMargin({ buckets, values }: Features, weights: Float32Array, label: number): number {
  let total = 0;
  for (let i = 0; i < buckets.length; i++) total += values[i] * weights[buckets[i] * ROW + 1 + label];
  return total;
}

/** How far the text lies on the side of each class, in the order of `SENTIMENTS`. */
export function nGramMargins(weights: Float32Array, text: string): number[] {
  const features = weighFeatures(hashNGrams(text), weights);
  return SENTIMENTS.map((_, label) => classMargin(features, weights, label));
}

/**
 * A linear support vector machine for each class against the rest, on hashed n-grams. It minimises
 * ½ |w|² + C Σ max(0, 1 − y w·x)² by dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan, 2008).
 */
export function fitNGrams(texts: readonly string[], labels: readonly number[], random: Random): Float32Array {
  const weights = new Float32Array(N_GRAM_WEIGHTS);
  const present = texts.map(hashNGrams);
  for (const buckets of present) for (const bucket of buckets) weights[bucket * ROW]++;
  for (let at = 0; at < weights.length; at += ROW) {
    if (weights[at] > 0) weights[at] = 1 + Math.log((1 + texts.length) / (1 + weights[at]));
  }
  const examples = present.map((buckets, place) => {
    const features = weighFeatures(buckets, weights);
    const curvature = features.values.reduce((total, value) => total + value * value, 0.5 / COST);
    return { features, curvature, label: labels[place], duals: SENTIMENTS.map(() => 0) };
  });
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { features, curvature, label, duals } of random.shuffle(examples)) {
      const { buckets, values } = features;
      for (let target = 0; target < CLASSES; target++) {
        const sign = target === label ? 1 : -1;
        const slope = sign * classMargin(features, weights, target) - 1 + (0.5 / COST) * duals[target];
        const step = Math.max(-slope / curvature, -duals[target]);
        if (step === 0) continue;
        duals[target] += step;
        for (let i = 0; i < buckets.length; i++)
          weights[buckets[i] * ROW + 1 + target] += sign * step * values[i];
      }
    }
  }
  return weights;
}
