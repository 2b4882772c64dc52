import { resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { Random } from "../../math/random.js";
import { BaseEncoder } from "./base-encoder.js";
import { blended, chooseBlend } from "./blend.js";
import { type Evaluation, evaluate } from "./evaluation.js";
import { isFolder, type ModelSource } from "./model-files.js";
import { fitNGrams, nGramMargins } from "./n-grams.js";
import type { HiddenStates } from "./top-layers.js";
import { headLogits } from "./tuned-classifier.js";
import { checkModelFolder, type TunedModel, writeTunedFolder } from "./tuned-folder.js";
import { cleanText } from "./words.js";

const LEAST_TEXTS = 20;
const HELD_OUT_SHARE = 0.1;
const BATCH_TEXTS = 32;
/** Bounds the memory of a batch of long texts. */
const BATCH_TOKENS = 1024;
const WARM_UP_SHARE = 0.1;
/** The peak learning rate is this over the width: 2e-4 for MiniLM, and 1e-4 for BERT. */
const RATE_BY_WIDTH = 0.0768;

export interface LabelledTexts {
  readonly texts: readonly string[];
  /** Places in `SENTIMENTS`. */
  readonly labels: readonly number[];
  /** The names that were given to numbered labels. */
  readonly labelNames?: string[];
}

export interface TuningSettings {
  /** At least 2. */
  readonly epochs: number;
  readonly seed: number;
  readonly layers?: number;
  readonly learningRate?: number;
}

interface Tuning extends Pick<TunedModel, "training" | "blend"> {
  /** On the held-out tenth, before the last epoch. */
  readonly validation: Evaluation;
}

interface Example {
  readonly words: string;
  readonly label: number;
  readonly states: HiddenStates;
}

/**
 * Tunes the top layers of an encoder, fits a linear model on n-grams, and saves their blend in `folder`.
 * A tenth of the texts is held out to choose the blend, and joins the rest for the last epoch.
 */
export async function tune(
  source: ModelSource,
  { texts, labels, labelNames }: LabelledTexts,
  folder: string,
  settings: TuningSettings,
): Promise<Tuning> {
  checkModelFolder(folder);
  const { epochs, seed } = settings;
  const random = new Random(seed, "sentiment");
  const words = texts.map(cleanText);
  const heldOutWords = holdOut(words, labels, random);
  const encoder = await BaseEncoder.open(source, settings.layers);
  const { width } = encoder.shape;
  const { learningRate = RATE_BY_WIDTH / width } = settings;
  const { top, states } = await encoder.split(words, random);
  const all = states.map((entry, place) => ({ words: words[place], label: labels[place], states: entry }));
  const heldOut = all.filter((example) => heldOutWords.has(example.words));
  const kept = all.filter((example) => !heldOutWords.has(example.words));

  const early = Array.from({ length: epochs - 1 }, () => makeBatches(kept, width, random)).flat();
  const last = makeBatches(all, width, random);
  let step = 0;
  const learn = (batches: readonly Example[][]): void => {
    for (const batch of batches) {
      const done = (step++ + 0.5) / (early.length + last.length);
      const rate = learningRate * Math.min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE));
      top.learn(column(batch, "states"), column(batch, "label"), rate);
      source.onProgress?.("Training", done);
    }
    if (top.head.every(Number.isFinite)) return;
    throw new InputError(`Training diverged at a learning rate of ${learningRate}. Give a lower one.`);
  };

  learn(early);
  const earlyNGrams = fitNGrams(column(kept, "words"), column(kept, "label"), random);
  const outputs = heldOut.map((example) => ({
    logits: headLogits(top.head, top.encode(example.states)),
    margins: nGramMargins(earlyNGrams, example.words),
  }));
  const blend = chooseBlend(outputs, column(heldOut, "label"));
  const predictions = outputs.map((output) => blended(blend, output));
  learn(last);

  const training = { texts: texts.length, layers: encoder.tuned.length, epochs, learningRate, seed };
  const base = isFolder(source.model) ? resolve(source.model) : source.model;
  const nGrams = fitNGrams(words, labels, random);
  writeTunedFolder(
    folder,
    { base, labelNames, blend, training, head: top.head, nGrams },
    encoder.filesWith(top),
  );
  return { training, blend, validation: evaluate(column(heldOut, "label"), predictions) };
}

/** Drawn from the distinct texts, so that no copy of a held-out text is trained on. */
function holdOut(words: readonly string[], labels: readonly number[], random: Random): Set<string> {
  const distinct = [...new Set(words)];
  if (distinct.length < LEAST_TEXTS) {
    throw new InputError(`Tuning needs at least ${LEAST_TEXTS} different texts, and has ${distinct.length}.`);
  }
  if (new Set(labels).size < 2)
    throw new InputError("Every text has the same label. Tuning needs two or three.");
  return new Set(random.shuffle(distinct).slice(0, Math.round(HELD_OUT_SHARE * distinct.length)));
}

function makeBatches(examples: readonly Example[], width: number, random: Random): Example[][] {
  const batches: Example[][] = [];
  let tokens = Infinity;
  for (const example of random.shuffle([...examples])) {
    const length = example.states.length / width;
    if (tokens + length > BATCH_TOKENS || batches[batches.length - 1].length === BATCH_TEXTS) {
      batches.push([]);
      tokens = 0;
    }
    batches[batches.length - 1].push(example);
    tokens += length;
  }
  return batches;
}

function column<Key extends keyof Example>(examples: readonly Example[], key: Key): Example[Key][] {
  return examples.map((example) => example[key]);
}
