import { join } from "node:path";
import { formatCsv } from "../../../src/data/csv.js";
import { projectPath } from "../../support/files.js";
import { describeNeeding } from "../../support/needs.js";

/** A BERT classifier with random weights, exported as FinBERT is and with its order of labels. */
export const TINY_BERT = projectPath("test/fixtures/sentiment/tiny-bert");
/** The same for RoBERTa, which has another tokeniser, count of positions and head. */
export const TINY_ROBERTA = projectPath("test/fixtures/sentiment/tiny-roberta");

const models = process.env.CREDENCE_TEST_MODELS;
export const describeWithModels = (title, body) =>
  describeNeeding("CREDENCE_TEST_MODELS", models, title, body);
export const modelPath = (...parts) => join(models ?? "", ...parts);

const VERBS = [
  ["fell", "sank", "collapsed"],
  ["will be reported", "are due", "will be discussed"],
  ["rose", "soared", "improved"],
];

/** Made-up headlines, whose verb sets their class. */
export function headlines(subjects = ["Profits", "Sales", "Margins", "Orders"]) {
  const rows = VERBS.flatMap((group, label) =>
    group.flatMap((verb) => subjects.map((subject) => [`${subject} ${verb} in March`, label])),
  );
  return { texts: rows.map(([text]) => text), labels: rows.map(([, label]) => label) };
}

export const headlinesCsv = (names, { texts, labels } = headlines()) =>
  formatCsv(
    ["text", "label"],
    texts.map((text, row) => [text, names[labels[row]]]),
  );

export const largestGap = (ours, theirs) =>
  Math.max(...Array.from(theirs, (value, place) => Math.abs(value - ours[place])));
