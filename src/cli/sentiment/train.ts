import * as z from "zod";
import { type ModelOptions, modelSource } from "../../alphas/sentiment/scoring.js";
import { count, parseOptions, positive } from "../../core/options.js";
import { type TuningSettings, tune } from "../../learn/text/tune.js";
import { print, printJson } from "../print.js";
import { printNote } from "../progress.js";
import { formatEvaluations } from "./figures.js";
import { readLabelled } from "./labelled.js";
import { modelOptions } from "./model-flags.js";

interface TrainFlags extends ModelOptions, Partial<TuningSettings> {
  readonly out: string;
  readonly labels?: string[];
  readonly encoding?: string;
  readonly json?: boolean;
}

const shape = {
  epochs: count(2).default(3),
  seed: z.number().default(0),
  layers: count().optional(),
  learningRate: positive.max(0.1, "must be at most 0.1").optional(),
};

export async function train(file: string, flags: TrainFlags): Promise<void> {
  const { epochs, seed, layers, learningRate, out } = flags;
  const settings = parseOptions("credence sentiment train", shape, { epochs, seed, layers, learningRate });
  const source = modelSource(modelOptions(flags));
  const tuning = await tune(source, await readLabelled(file, flags.labels, flags.encoding), out, settings);
  const { validation } = tuning;
  if (flags.json) printJson(tuning);
  else {
    const heading = `On ${validation.count} held-out texts, before they joined the last epoch`;
    print(`${heading}\n\n${formatEvaluations([{ name: "tuned", ...validation }])}`);
  }
  printNote(`Saved the tuned model. Use it with --model ${out}`);
}
