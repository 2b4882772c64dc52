import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";

/** What a model needs beside its network. */
export const TOKENISER_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];

/** Where a model is, and how to run it. */
export interface ModelSource {
  /** A folder, or else a name on the Hugging Face hub. */
  readonly model: string;
  /** Where models from the hub are kept. */
  readonly downloads: string;
  /** Runs the model's 8-bit weights. */
  readonly quantised?: boolean;
  /** Default: one for each core. */
  readonly threads?: number;
  readonly onProgress?: (label: string, done: number) => void;
}

export function isFolder(model: string): boolean {
  return statSync(model, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** The folder that holds the model's files, once it has been opened. */
export function locateModel({ model, downloads }: ModelSource): string {
  return isFolder(model) ? resolve(model) : join(downloads, model);
}

export function networkFile(quantised = false): string {
  return quantised ? "onnx/model_quantized.onnx" : "onnx/model.onnx";
}

/** The network's place in the model's folder: where the hub's models keep it, or at the root, as Optimum exports it. */
export function findNetworkFile({ model, quantised }: ModelSource): string {
  const usual = networkFile(quantised);
  return [usual, basename(usual)].find((file) => existsSync(join(model, file))) ?? usual;
}
