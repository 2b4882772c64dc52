import { type ModelOptions, modelSource } from "../../alphas/sentiment/scoring.js";
import { InputError } from "../../core/errors.js";
import { type Evaluation, evaluate } from "../../learn/text/evaluation.js";
import { findModel } from "../../learn/text/model.js";
import type { ModelSource } from "../../learn/text/model-files.js";
import type { LabelledTexts } from "../../learn/text/tune.js";
import { isTuned, readManifest } from "../../learn/text/tuned-folder.js";
import { REPORT_FILE } from "../../report/html/document.js";
import { checkOutputFolder } from "../../report/output-folder.js";
import { writeChartReport } from "../../report/write-report.js";
import type { OutputFlags } from "../flags.js";
import { print, printJson, printNotes, printWritten } from "../print.js";
import { recordedCommand } from "../recorded-command.js";
import { confusionChart, formatEvaluations, scoreTable } from "./figures.js";
import { readLabelled } from "./labelled.js";
import { modelOptions } from "./model-flags.js";

interface EvaluateFlags extends ModelOptions, OutputFlags {
  readonly labels?: string[];
  readonly encoding?: string;
  readonly base?: string;
}

export async function evaluateModels(file: string, flags: EvaluateFlags): Promise<void> {
  const { out } = flags;
  const source = modelSource(modelOptions(flags));
  if (out !== undefined) checkOutputFolder(out, [REPORT_FILE]);
  const manifest = isTuned(source.model) ? readManifest(source.model) : undefined;
  const labelled = await readLabelled(file, flags.labels ?? manifest?.labelNames, flags.encoding);
  const notes = labelled.labelNames
    ? [`Labels from 0 up were read as ${labelled.labelNames.join(", ")}.`]
    : [];

  const models = [
    { name: manifest ? "tuned" : "model", model: source.model, ...(await measure(source, labelled)) },
  ];
  const base = flags.base ?? manifest?.base;
  try {
    if (base)
      models.unshift({ name: "base", model: base, ...(await measure({ ...source, model: base }, labelled)) });
  } catch (error) {
    // An encoder can be tuned, but has no labels of its own to be measured by.
    if (flags.base || !(error instanceof InputError)) throw error;
    notes.push(`The base is left out. ${error.message}`);
  }

  const named = models.map(({ name, model }) => `${name}: ${model}`).join(", ");
  const subtitle = `${labelled.texts.length} labelled texts; ${named}`;
  if (flags.json) printJson({ models, notes });
  else print(`${subtitle}\n\n${formatEvaluations(models)}`);
  printNotes(notes);
  if (out === undefined) return;
  const figures = { tables: [scoreTable(models)], charts: models.map(confusionChart) };
  const report = { title: "Sentiment models", subtitle, notes, ...figures, command: recordedCommand() };
  printWritten(out, writeChartReport(out, report, { models, notes }));
}

async function measure(source: ModelSource, { texts, labels }: LabelledTexts): Promise<Evaluation> {
  const model = findModel(source);
  const classifier = await model.open();
  const probabilities: number[][] = new Array(texts.length);
  let done = 0;
  for await (const batch of classifier.classify(texts.map(model.prepare))) {
    for (const [place, shares] of batch) probabilities[place] = shares;
    done += batch.length;
    source.onProgress?.(`Evaluating ${source.model}`, done / texts.length);
  }
  await classifier.dispose();
  return evaluate(labels, probabilities);
}
