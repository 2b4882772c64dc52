import type { Command } from "commander";
import { ENCODING_FLAG } from "../data-flags.js";
import { addOutputFlags, parseList, parseNumber } from "../flags.js";

const LABELS = "what the labels 0, 1, 2 mean, such as bearish,bullish,neutral";

function addModelFlags(command: Command): Command {
  return command
    .option("--model <name or folder>", "a hub name, or a folder such as train's (default: Xenova/finbert)")
    .option("--threads <number>", "for running the model (default: one for each core)", parseNumber)
    .option(...ENCODING_FLAG);
}

function addScoringFlags(command: Command): Command {
  return addModelFlags(command).option("--quantised", "run 8-bit weights: faster, and a little less exact");
}

export function addSentimentCommands(parent: Command): void {
  const sentiment = parent.command("sentiment").description("score posts with a language model, or tune one");

  addScoringFlags(sentiment.command("score <posts>"))
    .description("add a score from -1 to 1 to each post that has none")
    .option("--out <file>", "write the CSV there, in place of printing it")
    .action(async (file, flags) => (await import("../sentiment/score.js")).score(file, flags));

  addScoringFlags(sentiment.command("beliefs <posts>"))
    .description("write the five-stock study's two belief files, from calendar months of posts")
    .requiredOption("--out <folder>", "where to write them")
    .option("--symbols <A,B>", "only these symbols, in this order", parseList)
    .option("--from <date>", "the first day of posts, as YYYY-MM-DD")
    .option("--to <date>", "the last day of posts")
    .option("--date-order <order>", '"day-first" or "month-first", where the file leaves it open')
    .option("--time-zone <zone>", "the exchange's (default: America/New_York)")
    .option("--close-time <time>", "the exchange's (default: 16:00)")
    .action(async (file, flags) => (await import("../sentiment/beliefs.js")).beliefs(file, flags));

  addModelFlags(sentiment.command("train <labelled>"))
    .description("tune a model on texts labelled negative, neutral or positive")
    .requiredOption("--out <folder>", "where to save the tuned model")
    .option("--labels <A,B,C>", LABELS, parseList)
    .option("--layers <number>", "the top layers to tune (default: 15 million weights' worth)", parseNumber)
    .option("--epochs <number>", "at least 2 (default: 3)", parseNumber)
    .option("--learning-rate <number>", "at its peak (default: 0.0001 for BERT's width)", parseNumber)
    .option("--seed <number>", "for every random choice (default: 0)", parseNumber)
    .option("--json", "print JSON in place of the table")
    .action(async (file, flags) => (await import("../sentiment/train.js")).train(file, flags));

  const evaluate = addScoringFlags(sentiment.command("evaluate <labelled>"))
    .description("measure a model on labelled texts, and a tuned one beside its base")
    .option("--labels <A,B,C>", `${LABELS} (default: as in training)`, parseList)
    .option("--base <name or folder>", "the model to set beside it (default: the one that was tuned)");
  addOutputFlags(evaluate).action(async (file, flags) =>
    (await import("../sentiment/evaluate.js")).evaluateModels(file, flags),
  );
}
