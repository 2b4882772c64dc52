import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { env } from "@huggingface/transformers";
import fc from "fast-check";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { scoreTexts } from "../../../src/index.js";
import { Network } from "../../../src/learn/text/onnx/network.js";
import { quantise } from "../../../src/learn/text/onnx/quantise.js";
import { batchesByLength } from "../../../src/learn/text/transformer.js";
import { fixture, folderWith } from "../../support/files.js";
import { describeWithModels, headlines, largestGap, modelPath, TINY_BERT, TINY_ROBERTA } from "./support.js";

const { texts, tiny, roberta, distilbert } = fixture("sentiment");
/** A second thread would only poll while other tests hold the cores. */
const score = (some, options) => scoreTexts(some, { threads: 1, ...options });
const emptyCache = () => vi.stubEnv("CREDENCE_CACHE", folderWith());
beforeEach(() => {
  emptyCache();
  const { fetch } = env;
  env.fetch = vi.fn(async () => new Response(null, { status: 404 }));
  return () => Object.assign(env, { fetch });
});

function copyOfTiny(labels) {
  const folder = folderWith();
  cpSync(TINY_BERT, folder, { recursive: true });
  if (labels) relabel(folder, labels);
  return folder;
}

function relabel(folder, labels) {
  const config = JSON.parse(readFileSync(join(folder, "config.json"), "utf8"));
  writeFileSync(join(folder, "config.json"), JSON.stringify({ ...config, id2label: { ...labels } }));
}

/** The share done after each batch that the model runs. */
async function batchesRun(some, stopAfter = Infinity) {
  const shares = [];
  const onProgress = (label, done) => {
    if (label === "Scoring" && shares.push(done) === stopAfter) throw new Error("interrupted");
  };
  await score(some, { model: TINY_BERT, onProgress }).catch((error) =>
    expect(error.message).toBe("interrupted"),
  );
  return shares;
}

test("scores match Python's, for emoji, several lines and very long texts too, and a blank text is 0", async () => {
  expect(largestGap(await score([...texts, "", " \n"], { model: TINY_BERT }), [...tiny, 0, 0])).toBeLessThan(
    1e-5,
  );
  expect(env.fetch).not.toHaveBeenCalled();
});

test("RoBERTa's scores match Python's too", async () => {
  expect(largestGap(await score(texts, { model: TINY_ROBERTA }), roberta)).toBeLessThan(1e-5);
});

test("labels are matched by name, and a changed folder is scored afresh", async () => {
  const model = copyOfTiny();
  const before = await score(texts, { model });
  relabel(model, ["Bearish", "BULLISH", "neutral"]);
  expect(await score(texts, { model })).toEqual(before.map((value) => -value));
});

test("labels whose names say nothing are refused", async () => {
  const model = copyOfTiny(["LABEL_0", "LABEL_1", "LABEL_2"]);
  await expect(score(texts, { model })).rejects.toThrow(/has the labels LABEL_0, LABEL_1, LABEL_2/);
});

test("each distinct text is scored once, and an interrupted run resumes", async () => {
  const three = ["a", "a b", "a b c"];
  expect(await batchesRun([...three, ...three], 1)).toEqual([1 / 3]);
  expect(await batchesRun(three)).toEqual([1 / 2, 1]);
  expect(await batchesRun(three)).toEqual([]);
});

test("a cache that was cut short in a line loses only that line", async () => {
  const scores = await score(texts, { model: TINY_BERT });
  const folder = join(process.env.CREDENCE_CACHE, "sentiment");
  const file = join(folder, readdirSync(folder)[0]);
  writeFileSync(file, readFileSync(file).subarray(0, -4));
  appendFileSync(file, `\n${"x".repeat(22)} 0.5;`);
  expect(await batchesRun(texts)).toEqual([1]);
  expect(await score(texts, { model: TINY_BERT })).toEqual(scores);
});

test.each([false, true])("a score does not depend on the other texts (quantised: %s)", async (quantised) => {
  const model = copyOfTiny();
  const network = new Network(readFileSync(join(model, "onnx/model.onnx")));
  quantise(network);
  writeFileSync(join(model, "onnx/model_quantized.onnx"), network.toBytes());
  const all = [...texts, ...headlines().texts];
  const together = await score(all, { model, quantised });
  expect(largestGap(together, tiny)).toBeLessThan(0.05);
  emptyCache();
  const odd = (_, place) => place % 2;
  expect(await score(all.filter(odd), { model, quantised })).toEqual(together.filter(odd));
});

/** Stands in for the hub, with one model. */
function serveModel(address, folder) {
  env.fetch = vi.fn(async (url) => {
    const file = join(folder, url.replace(`${address}/resolve/main/`, ""));
    if (!existsSync(file)) return new Response(null, { status: 404 });
    return new Response(readFileSync(file), { headers: { "content-length": statSync(file).size } });
  });
}

test("a folder as Optimum exports it scores alike, and is scored afresh when its network changes", async () => {
  const model = copyOfTiny();
  renameSync(join(model, "onnx/model.onnx"), join(model, "model.onnx"));
  expect(largestGap(await score(texts, { model }), tiny)).toBeLessThan(1e-5);
  writeFileSync(join(model, "model.onnx"), "another network");
  await expect(score(texts, { model })).rejects.toThrow(/Could not load/);
});

test("a hub model without a network says how to export one", async () => {
  const folder = copyOfTiny();
  renameSync(join(folder, "onnx/model.onnx"), join(folder, "pytorch_model.bin"));
  serveModel("https://huggingface.co/ProsusAI/finbert", folder);
  await expect(score(texts, { model: "ProsusAI/finbert" })).rejects.toThrow(
    /has no onnx\/model.onnx.*Xenova\/finbert.*optimum-cli export onnx .* ProsusAI\/finbert/,
  );
});

test("HF_ENDPOINT names a mirror of the hub", async () => {
  const { remoteHost } = env;
  onTestFinished(() => {
    env.remoteHost = remoteHost;
    vi.stubEnv("HF_ENDPOINT", undefined);
  });
  vi.stubEnv("HF_ENDPOINT", "https://mirror.example/hub");
  serveModel("https://mirror.example/hub/someone/mirrored", TINY_BERT);
  expect(largestGap(await score(texts, { model: "someone/mirrored" }), tiny)).toBeLessThan(1e-5);
  expect(env.fetch.mock.calls.filter(([url]) => !url.startsWith("https://mirror.example/"))).toEqual([]);
});

test("the default model is fetched from the hub once, and then works offline", async () => {
  serveModel("https://huggingface.co/Xenova/finbert", TINY_BERT);
  expect(largestGap(await scoreTexts(texts.slice(0, 2)), tiny.slice(0, 2))).toBeLessThan(1e-5);
  env.fetch = vi.fn(() => Promise.reject(new Error("offline")));
  expect(largestGap(await scoreTexts(texts), tiny)).toBeLessThan(1e-5);
});

test("a model that another process downloaded needs no request", async () => {
  cpSync(TINY_BERT, join(process.env.CREDENCE_CACHE, "models/someone/kept"), { recursive: true });
  expect(largestGap(await score(texts, { model: "someone/kept" }), tiny)).toBeLessThan(1e-5);
  expect(env.fetch).not.toHaveBeenCalled();
});

test.each([
  ["someone/absent", /Could not load the model "someone\/absent"\. There is no such folder/],
  ["./absent", /neither a folder nor a hub name/],
])("the model %s is refused", async (model, message) => {
  await expect(score(texts, { model })).rejects.toThrow(message);
});

test("batches hold every sequence once, with others of its length", () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.nat(), { minLength: 1 }), { size: "medium" }),
      fc.nat(30),
      (sequences, tokens) => {
        const batches = batchesByLength(sequences, tokens);
        expect(batches.flat().sort((a, b) => a - b)).toEqual([...sequences.keys()]);
        for (const batch of batches) {
          const { length } = sequences[batch[0]];
          expect(batch.every((place) => sequences[place].length === length)).toBe(true);
          expect(batch.length * length).toBeLessThanOrEqual(Math.max(tokens, length));
        }
      },
    ),
  );
});

describeWithModels("a real classifier", () => {
  test("matches Python's transformers to 1e-3", async () => {
    const scores = await score(texts, { model: modelPath("distilbert") });
    expect(largestGap(scores, distilbert.scores)).toBeLessThan(1e-3);
  });

  test("reads plain news alike in 8 bits", async () => {
    const scores = await score(texts.slice(0, 2), {
      model: modelPath("distilbert"),
      quantised: true,
      threads: 1,
    });
    expect(largestGap(scores, distilbert.scores.slice(0, 2))).toBeLessThan(0.02);
  });
});
