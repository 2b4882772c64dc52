import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import {
  findNetworkFile,
  isFolder,
  locateModel,
  type ModelSource,
  networkFile,
  TOKENISER_FILES,
} from "./model-files.js";

type Runtime = typeof import("@huggingface/transformers");

const MAX_TOKENS = 512;
/** Far more than `MAX_TOKENS` can hold. The rest of a text is not worth tokenising. */
const MAX_CHARACTERS = 20_000;
const BATCH_TOKENS = 512;
const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/** A tokeniser and an ONNX network, run by Transformers.js. */
export interface Transformer {
  /** The names of its classes, in the order of its logits. */
  readonly labels: readonly string[];
  /** Token ids, cut to the most that the network takes. */
  tokenise(text: string): number[];
  /** Yields the output for each sequence, a batch at a time, with the sequence's place in `sequences`. */
  run(sequences: readonly (readonly number[])[]): AsyncGenerator<[number, Float32Array][]>;
  dispose(): Promise<unknown>;
}

/** Opens a model, downloading it if need be. `output` is the tensor that `run` yields. */
export async function openTransformer(
  source: ModelSource,
  output: "logits" | "last_hidden_state",
): Promise<Transformer> {
  const runtime = await importRuntime();
  const { tokeniser, network } = await load(runtime, source);
  const config = network.config as { id2label?: Record<string, string>; max_position_embeddings?: number };
  const most = Math.min(MAX_TOKENS, tokeniser.model_max_length, config.max_position_embeddings ?? Infinity);
  const hasOutput = network.sessions.model.outputNames.includes(output);
  return {
    labels: hasOutput ? Object.values(config.id2label ?? {}) : [],
    tokenise(text): number[] {
      const ids = tokeniser.encode(text.slice(0, MAX_CHARACTERS));
      // As in Python, a cut text keeps its closing token.
      return ids.length > most ? [...ids.slice(0, most - 1), ids[ids.length - 1]] : ids;
    },
    async *run(sequences): AsyncGenerator<[number, Float32Array][]> {
      // 8-bit layers scale a whole batch by its extremes, which would let one text change another's score.
      for (const batch of batchesByLength(sequences, source.quantised ? 0 : BATCH_TOKENS)) {
        const shape = [batch.length, sequences[batch[0]].length];
        const ids = BigInt64Array.from(
          batch.flatMap((place) => sequences[place]),
          BigInt,
        );
        const outputs = await network.forward({
          input_ids: new runtime.Tensor("int64", ids, shape),
          attention_mask: new runtime.Tensor("int64", new BigInt64Array(ids.length).fill(1n), shape),
        });
        const values: Float32Array = outputs[output].data;
        const size = values.length / batch.length;
        yield batch.map((place, row) => [place, values.subarray(row * size, (row + 1) * size)]);
      }
    },
    dispose: () => network.dispose(),
  };
}

/** Places in `sequences`, in batches of one length and about `tokens` in all, so that none needs padding. */
export function batchesByLength(sequences: readonly ArrayLike<number>[], tokens: number): number[][] {
  const batches: number[][] = [];
  const open = new Map<number, number[]>();
  sequences.forEach(({ length }, place) => {
    const batch = open.get(length);
    if (batch && (batch.length + 1) * length <= tokens) batch.push(place);
    else open.set(length, batches[batches.push([place]) - 1]);
  });
  return batches;
}

async function importRuntime(): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  try {
    return await import("@huggingface/transformers");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(
      "Scoring text needs an optional package. Install it beside credence with: " +
        "npm install @huggingface/transformers --ignore-scripts",
    );
  }
}

interface Loaded {
  readonly tokeniser: InstanceType<Runtime["PreTrainedTokenizer"]>;
  readonly network: InstanceType<Runtime["PreTrainedModel"]>;
}

async function load(runtime: Runtime, source: ModelSource): Promise<Loaded> {
  const { model, downloads, quantised, threads, onProgress } = source;
  const isLocal = isFolder(model);
  if (!isLocal && !HUB_NAME.test(model)) {
    throw new InputError(`The model "${model}" is neither a folder nor a hub name such as Xenova/finbert.`);
  }
  const name = isLocal ? resolve(model) : model;
  const options = { cache_dir: downloads, local_files_only: isLocal };
  const file = findNetworkFile(source);
  if (process.env.HF_ENDPOINT) runtime.env.remoteHost = process.env.HF_ENDPOINT;
  try {
    const network = await runtime.AutoModel.from_pretrained(name, {
      ...options,
      subfolder: dirname(file),
      device: "cpu",
      dtype: quantised ? "q8" : "fp32",
      session_options: { intraOpNumThreads: threads ?? 0, logSeverityLevel: 4 },
      progress_callback: (event) => {
        if (event.status === "progress") onProgress?.(`Loading ${model}`, event.progress / 100);
      },
    });
    // Given a hub name, Transformers.js asks the hub about the tokeniser even when it has been downloaded.
    const folder = resolve(locateModel(source));
    const isOnDisk = TOKENISER_FILES.every((file) => existsSync(join(folder, file)));
    return {
      network,
      tokeniser: await runtime.AutoTokenizer.from_pretrained(isOnDisk ? folder : name, options),
    };
  } catch (error) {
    const { name: kind, message } = error as Error;
    if (kind === "ModelFileNotFoundError" && message.includes(basename(file))) throw noNetworkError(source);
    const place = isLocal ? "The folder" : "There is no such folder, so it was sought on the hub, where it";
    throw new InputError(
      `Could not load the model "${model}". ${place} needs ${TOKENISER_FILES.join(", ")} ` +
        `and ${file}. The cause: ${message}`,
    );
  }
}

function noNetworkError({ model, quantised }: ModelSource): InputError {
  const remedy = quantised
    ? "Run it without the option quantised."
    : "Credence runs ONNX networks, not PyTorch's weights. Use an ONNX copy, as Xenova/finbert is of ProsusAI/finbert, " +
      'or export one and give its folder as the model: pip install "optimum[onnx]" && ' +
      `optimum-cli export onnx --task text-classification --model ${model} exported`;
  return new InputError(`The model "${model}" has no ${networkFile(quantised)}. ${remedy}`);
}
