import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DraftFolder } from "../../core/draft-folder.js";
import { InputError } from "../../core/errors.js";
import type { Random } from "../../math/random.js";
import type { EncoderShape } from "../tensor/encoder-layer.js";
import {
  findNetworkFile,
  locateModel,
  type ModelSource,
  networkFile,
  TOKENISER_FILES,
} from "./model-files.js";
import { findLayers, type StoredLayer } from "./onnx/encoder-layers.js";
import { Network } from "./onnx/network.js";
import { quantise } from "./onnx/quantise.js";
import { type HiddenStates, TopLayers } from "./top-layers.js";
import { openTransformer, type Transformer } from "./transformer.js";

const OUTPUT = "last_hidden_state";
const DROPOUT = 0.1;
/** All six layers of MiniLM, or two of BERT's twelve. */
const USUAL_WEIGHTS = 15e6;
/** With their gradients, moments and activations, more would not fit in WebAssembly's memory. */
const MOST_WEIGHTS = 50e6;
const PROBE = "Profits rose, but the outlook was cut.";
const PROBE_TOLERANCE = 1e-3;

/** The model to be tuned, split into frozen layers, which ONNX Runtime runs, and the top ones, which learn. */
export class BaseEncoder {
  readonly shape: EncoderShape;
  readonly tuned: readonly StoredLayer[];
  readonly #source: ModelSource;
  readonly #file: Uint8Array;
  readonly #tokeniserFiles: Readonly<Record<string, Buffer>>;

  /** Opening the model first downloads it, and says what is wrong with one that does not load. */
  static async open(source: ModelSource, layers?: number): Promise<BaseEncoder> {
    await (await openTransformer(source, OUTPUT)).dispose();
    return new BaseEncoder(source, layers);
  }

  private constructor(source: ModelSource, count?: number) {
    const read = (name: string): Buffer => readFileSync(join(locateModel(source), name));
    this.#source = source;
    this.#file = read(findNetworkFile(source));
    this.#tokeniserFiles = Object.fromEntries(TOKENISER_FILES.map((name) => [name, read(name)]));
    const layers = findLayers(new Network(this.#file));
    if (layers.length === 0) throw this.#unsupported();
    const config = JSON.parse(this.#tokeniserFiles["config.json"].toString());
    this.shape = {
      width: config.hidden_size ?? config.dim,
      heads: config.num_attention_heads ?? config.n_heads,
      feedForwardWidth: config.intermediate_size ?? config.hidden_dim,
      epsilon: config.layer_norm_eps ?? 1e-12,
      dropout: DROPOUT,
    };
    const { width, feedForwardWidth } = this.shape;
    const fitting = (weights: number): number =>
      Math.min(Math.floor(weights / (4 * width * width + 2 * width * feedForwardWidth)), layers.length);
    if (count !== undefined && count > fitting(MOST_WEIGHTS)) {
      throw new InputError(
        `At most ${fitting(MOST_WEIGHTS)} layers of ${source.model} can be tuned, not ${count}.`,
      );
    }
    this.tuned = layers.slice(-(count ?? Math.max(fitting(USUAL_WEIGHTS), 1)));
  }

  /** The top layers, once they are seen to compute what the network does, and each text as it enters them. */
  async split(texts: readonly string[], random: Random): Promise<{ top: TopLayers; states: HiddenStates[] }> {
    const top = new TopLayers(new Network(this.#file), this.tuned, this.shape, random);
    const [after] = await this.#runUpTo(this.#top, (network) => encodeTexts(network, [PROBE]));
    return this.#runUpTo(this.#bottom, async (frozen) => {
      const [before] = await encodeTexts(frozen, [PROBE]);
      if (!top.encode(before).every((value, i) => Math.abs(value - after[i]) < PROBE_TOLERANCE)) {
        throw this.#unsupported();
      }
      return { top, states: await encodeTexts(frozen, texts, this.#source.onProgress) };
    });
  }

  /** The files of the encoder with its top layers replaced, in 32 bits and in 8. */
  filesWith(top: TopLayers): Record<string, Uint8Array> {
    const network = this.#endingAt(this.#top);
    top.storeIn(network);
    const full = network.toBytes();
    quantise(network);
    return { ...this.#tokeniserFiles, [networkFile(false)]: full, [networkFile(true)]: network.toBytes() };
  }

  get #bottom(): string {
    return this.tuned[0].input;
  }

  get #top(): string {
    return this.tuned[this.tuned.length - 1].output;
  }

  #endingAt(value: string): Network {
    const network = new Network(this.#file);
    network.endAt(value, OUTPUT);
    return network;
  }

  /** Opens the part of the network that ends at `value`, for as long as `work` takes. */
  async #runUpTo<Result>(value: string, work: (part: Transformer) => Promise<Result>): Promise<Result> {
    const { downloads, threads } = this.#source;
    const draft = new DraftFolder(tmpdir());
    const open = async (): Promise<Transformer> => {
      draft.write({ ...this.#tokeniserFiles, [networkFile()]: this.#endingAt(value).toBytes() });
      return openTransformer({ model: draft.path, downloads, threads }, OUTPUT);
    };
    const transformer = await open().finally(() => draft.discard());
    return work(transformer).finally(transformer.dispose);
  }

  #unsupported(): InputError {
    return new InputError(
      `The model "${this.#source.model}" cannot be tuned. It must have the layers of BERT, RoBERTa or DistilBERT, ` +
        `in 32 bits and under their PyTorch names, in ${findNetworkFile(this.#source)}.`,
    );
  }
}

async function encodeTexts(
  transformer: Transformer,
  texts: readonly string[],
  onProgress?: ModelSource["onProgress"],
): Promise<HiddenStates[]> {
  const states: HiddenStates[] = new Array(texts.length);
  let done = 0;
  for await (const batch of transformer.run(texts.map(transformer.tokenise))) {
    for (const [place, tokens] of batch) states[place] = tokens;
    done += batch.length;
    onProgress?.("Encoding", done / texts.length);
  }
  return states;
}
