// <folder>/distilbert: a real classifier, from the hub's weights and the committed graph, so that no PyTorch is needed.
// <folder>/cache: a Credence cache that holds a real encoder, downloaded as it is for users.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { DraftFolder } from "../../src/core/draft-folder.js";
import { networkFile } from "../../src/learn/text/model-files.js";
import { Network } from "../../src/learn/text/onnx/network.js";
import { quantise } from "../../src/learn/text/onnx/quantise.js";
import { openTransformer } from "../../src/learn/text/transformer.js";
import { transpose } from "../../src/math/linalg/matrix.js";

const readFixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

async function download(model, file) {
  const response = await fetch(`https://huggingface.co/${model}/resolve/main/${file}`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return Buffer.from(await response.arrayBuffer());
}

async function assembleClassifier(folder) {
  const { name, weights } = JSON.parse(readFixture("sentiment.json").toString()).distilbert;
  const network = new Network(gunzipSync(readFixture("sentiment/distilbert.onnx.gz")));
  const safetensors = await download(name, "model.safetensors");
  const start = 8 + safetensors.readUInt32LE(0);
  const header = JSON.parse(safetensors.toString("utf8", 8, start));
  for (const [exported, stored] of Object.entries(weights)) {
    const {
      shape,
      data_offsets: [from, to],
    } = header[stored];
    const data = new Float32Array(new Uint8Array(safetensors.subarray(start + from, start + to)).buffer);
    // The exporter transposes the matrices that it renames.
    if (exported === stored) network.setWeight(exported, shape, data);
    else {
      const turned = transpose({ rows: shape[0], columns: shape[1], data }).data;
      network.setWeight(exported, shape.toReversed(), new Float32Array(turned));
    }
  }
  const files = {
    "config.json": await download(name, "config.json"),
    "tokenizer_config.json": await download(name, "tokenizer_config.json"),
    "tokenizer.json": await download("distilbert/distilbert-base-uncased", "tokenizer.json"),
    [networkFile(false)]: network.toBytes(),
  };
  quantise(network);
  const draft = new DraftFolder(dirname(folder));
  draft.write({ ...files, [networkFile(true)]: network.toBytes() });
  draft.moveTo(folder);
  draft.discard();
}

const [folder] = process.argv.slice(2);
if (!existsSync(join(folder, "distilbert"))) await assembleClassifier(join(folder, "distilbert"));
const encoder = { model: "Xenova/all-MiniLM-L6-v2", downloads: join(folder, "cache/models") };
await (await openTransformer(encoder, "last_hidden_state")).dispose();
