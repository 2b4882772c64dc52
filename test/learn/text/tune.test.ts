import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { scoreTexts } from "../../../src/index.js";
import { BaseEncoder } from "../../../src/learn/text/base-encoder.js";
import { chooseBlend } from "../../../src/learn/text/blend.js";
import { evaluate } from "../../../src/learn/text/evaluation.js";
import { findModel } from "../../../src/learn/text/model.js";
import { fitNGrams, nGramMargins } from "../../../src/learn/text/n-grams.js";
import { findLayers } from "../../../src/learn/text/onnx/encoder-layers.js";
import { Network } from "../../../src/learn/text/onnx/network.js";
import { tune } from "../../../src/learn/text/tune.js";
import { Random } from "../../../src/math/random.js";
import { fixture, folderWith, projectPath } from "../../support/files.js";
import { describeWithModels, headlines, largestGap, modelPath, TINY_BERT, TINY_ROBERTA } from "./support.js";

const source = { model: TINY_BERT, downloads: "", threads: 1 };
const settings = { epochs: 2, seed: 0 };
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "credence-model.json"), "utf8"));
const networkOf = (folder) => new Network(readFileSync(join(folder, "onnx/model.onnx")));
const firstFormatFiles = unzipSync(readFileSync(projectPath("test/fixtures/sentiment/tuned-format-1.zip")));
const firstFormat = () => folderWith(firstFormatFiles);

/** Leaves the n-grams out, so that only the saved network can get an answer right. */
function keepOnlyNetwork(folder) {
  const manifest = { ...manifestOf(folder), blend: { network: 1, nGrams: 0 } };
  writeFileSync(join(folder, "credence-model.json"), JSON.stringify(manifest));
}

let usual: Promise<unknown> | undefined;

/** The manifest of the tiny BERT, which is tuned with the usual settings only once. */
function usualManifest() {
  const model = folderWith();
  usual ??= tune(source, headlines(), model, settings).then(() => manifestOf(model));
  return usual;
}

test.each([
  ["BERT", TINY_BERT],
  ["RoBERTa", TINY_ROBERTA],
])("tuning %s learns the labels, in the top layers and no others", async (_, original) => {
  const model = folderWith();
  const long = { epochs: 60, seed: 0, layers: 1, learningRate: 0.01 };
  const { validation } = await tune({ ...source, model: original }, headlines(), model, long);
  const [base, tuned] = [networkOf(original), networkOf(model)];
  const moved = findLayers(base).map(({ weights }) =>
    weights.some((name) => largestGap(base.weight(name).values, tuned.weight(name).values) > 0),
  );
  expect(moved).toEqual([false, true]);
  keepOnlyNetwork(model);
  const { texts, labels } = headlines();
  for (const quantised of [false, true]) {
    const scores = await scoreTexts(texts, { model, quantised, threads: 1 });
    const missed = labels.filter((label, place) => Math.round(scores[place]) + 1 !== label);
    // The held-out texts are seen only once, and a random network knows no words to go by.
    expect(missed.length).toBeLessThanOrEqual(validation.count);
  }
});

test("a folder as Optimum exports it is tuned to the same model", async () => {
  const [exported, model] = [folderWith(), folderWith()];
  cpSync(TINY_BERT, exported, { recursive: true });
  renameSync(join(exported, "onnx/model.onnx"), join(exported, "model.onnx"));
  await tune({ ...source, model: exported }, headlines(), model, settings);
  expect(manifestOf(model).files).toEqual((await usualManifest()).files);
});

test("n-grams carry what they learnt over to other subjects", () => {
  const weights = fitNGrams(headlines().texts, headlines().labels, new Random(0));
  const { texts, labels } = headlines(["Shipments", "$ACME's 2021 fees"]);
  const margins = texts.map((text) => nGramMargins(weights, text));
  expect(evaluate(labels, margins).accuracy).toBe(1);
});

test("the same seed gives the same bytes, and a new model replaces an old one whole", async () => {
  const parent = folderWith();
  const model = join(parent, "model");
  const manifests = [];
  for (const seed of [1, 0]) {
    await tune(source, headlines(), model, { ...settings, seed });
    manifests.push(manifestOf(model));
  }
  expect(manifests[1]).toEqual(await usualManifest());
  expect(manifests[0].files).not.toEqual((await usualManifest()).files);
  expect(readdirSync(parent)).toEqual(["model"]);
});

describe("tuning refuses", () => {
  test.each([
    ["a folder of the user's", () => folderWith(), "config.json"],
    ["a tuned model with a file of the user's inside", firstFormat, "onnx/notes.txt"],
  ])("%s", async (_, create, name) => {
    const folder = create();
    writeFileSync(join(folder, name), "mine");
    await expect(tune(source, headlines(), folder, settings)).rejects.toThrow(/is no part of a tuned model/);
    expect(readFileSync(join(folder, name), "utf8")).toBe("mine");
  });

  test("a folder that was filled meanwhile, and keeps both", async () => {
    const folder = folderWith({ "model/.keep": "" });
    rmSync(join(folder, "model/.keep"));
    const onProgress = () => writeFileSync(join(folder, "model/notes.txt"), "mine");
    const error = await tune({ ...source, onProgress }, headlines(), join(folder, "model"), settings).catch(
      (e) => e,
    );
    expect(manifestOf(/The new model is in (.*)\.$/.exec(error.message)[1]).format).toBe(1);
    expect(readdirSync(join(folder, "model"))).toEqual(["notes.txt"]);
  });

  test("too few texts, one label, and more layers than there are", async () => {
    const { texts, labels } = headlines();
    const attempt = (labelled, layers) => tune(source, labelled, folderWith(), { ...settings, layers });
    await expect(attempt(headlines(["Sales"]))).rejects.toThrow(/at least 20 different texts, and has 9/);
    await expect(attempt({ texts, labels: labels.map(() => 1) })).rejects.toThrow(/the same label/);
    await expect(attempt(headlines(), 3)).rejects.toThrow(/At most 2 layers/);
  });

  test("a network that computes something other than BERT's layers", async () => {
    const model = folderWith();
    cpSync(TINY_BERT, model, { recursive: true });
    const file = join(model, "onnx/model.onnx");
    writeFileSync(file, readFileSync(file, "latin1").replaceAll('"\u0003Erf', '"\u0003Sin'), "latin1");
    await expect(tune({ ...source, model }, headlines(), folderWith(), settings)).rejects.toThrow(
      /cannot be tuned/,
    );
  });
});

describe("a saved model", () => {
  test("of format 1 scores as it did when it was written", async () => {
    const scores = await scoreTexts(fixture("sentiment").texts, { model: firstFormat() });
    expect(
      largestGap(
        scores,
        [0.650637, 0.00655, -0.088599, 0.038358, -0.401555, 0.05273, 0.115707, 0.021413, -0.091871],
      ),
    ).toBeLessThan(1e-4);
  });

  test("of a later format asks for an upgrade", async () => {
    const model = folderWith({ "credence-model.json": '{ "format": 2 }' });
    await expect(scoreTexts(["up"], { model })).rejects.toThrow(/format 2, from a later Credence/);
  });

  test("is refused, with the file named, whichever file is damaged or lost", async () => {
    const model = firstFormat();
    const names = Object.keys(manifestOf(model).files).filter((name) => !name.includes("quantized"));
    const damage = fc.constantFrom(
      (path, bytes, at) => writeFileSync(path, bytes.subarray(0, at)),
      (path, bytes, at) => writeFileSync(path, Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1)),
      (path) => rmSync(path),
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...names), damage, fc.nat(), async (name, spoil, at) => {
        const path = join(model, name);
        const bytes = readFileSync(path);
        spoil(path, bytes, at % bytes.length);
        await expect(findModel({ ...source, model }).open()).rejects.toThrow(`${path} is missing or damaged`);
        writeFileSync(path, bytes);
      }),
      { numRuns: 30 },
    );
  });

  test("is refused whatever nonsense its description holds", async () => {
    const model = firstFormat();
    const manifest = manifestOf(model);
    const text = JSON.stringify(manifest);
    const nonsense = fc.oneof(
      fc.json(),
      fc.nat(text.length - 1).map((end) => text.slice(0, end)),
      fc
        .tuple(fc.constantFrom("blend", "files"), fc.jsonValue())
        .map(([key, value]) => JSON.stringify({ ...manifest, [key]: value })),
    );
    await fc.assert(
      fc.asyncProperty(nonsense, async (contents) => {
        writeFileSync(join(model, "credence-model.json"), contents);
        await expect(scoreTexts(["never scored"], { model })).rejects.toThrow(InputError);
      }),
    );
  });
});

test("the blend leans on the model that is right about held-out texts", () => {
  const labels = Array.from({ length: 60 }, (_, place) => place % 3);
  const sureOf = (label) => [0, 1, 2].map((other) => (other === label ? 2 : 0));
  const blendOf = (opinion) =>
    chooseBlend(
      labels.map((label, place) => opinion(sureOf(label), sureOf(Math.floor(place / 20)))),
      labels,
    );
  const networkRight = blendOf((logits, margins) => ({ logits, margins }));
  const nGramsRight = blendOf((margins, logits) => ({ logits, margins }));
  expect(networkRight.network).toBeGreaterThan(2 * networkRight.nGrams);
  expect(nGramsRight.nGrams).toBeGreaterThan(4 * nGramsRight.network);
});

test("F1 is by class, and its mean leaves out a class that never occurs", () => {
  const [down, up] = [
    [0.6, 0.1, 0.3],
    [0.2, 0.3, 0.5],
  ];
  expect(evaluate([0, 0, 0, 2, 2], [down, down, up, up, down])).toEqual({
    count: 5,
    accuracy: 0.6,
    macroF1: (2 / 3 + 1 / 2) / 2,
    f1: { negative: 2 / 3, neutral: null, positive: 1 / 2 },
    confusion: [
      [2, 0, 1],
      [0, 0, 0],
      [1, 0, 1],
    ],
  });
});

describeWithModels("real models", () => {
  const real = (model) => ({ model, downloads: modelPath("cache/models"), threads: 1 });

  test("MiniLM, tuned, reads words that it was not tuned on", async () => {
    const model = folderWith();
    const quick = { epochs: 6, seed: 0, layers: 1, learningRate: 5e-4 };
    await tune(real("Xenova/all-MiniLM-L6-v2"), headlines(), model, quick);
    keepOnlyNetwork(model);
    const [down, up] = await scoreTexts(["Revenue dropped in June", "Revenue increased in June"], {
      model,
      threads: 1,
    });
    expect(down).toBeLessThan(0);
    expect(up).toBeGreaterThan(0);
  });

  test("DistilBERT splits into frozen layers and two that compute what its own do", async () => {
    const encoder = await BaseEncoder.open(real(modelPath("distilbert")));
    const { states } = await encoder.split(["Sales rose"], new Random(0));
    expect([encoder.tuned.length, states[0].length]).toEqual([2, 4 * 768]);
  });
});
