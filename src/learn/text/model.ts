import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Classifier, openPretrained } from "./classifier.js";
import { findNetworkFile, isFolder, type ModelSource, networkFile, TOKENISER_FILES } from "./model-files.js";
import { digest } from "./score-cache.js";
import { openTuned } from "./tuned-classifier.js";
import { isTuned, readManifest, readTunedFolder } from "./tuned-folder.js";
import { cleanText } from "./words.js";

/** A sentiment model, as far as it is known without loading it. */
export interface TextModel {
  /** Changes whenever the model's scores may. */
  readonly identity: string;
  /** The part of a text that the model reads. */
  prepare(text: string): string;
  open(): Promise<Classifier>;
}

export function findModel(source: ModelSource): TextModel {
  const { model, quantised } = source;
  if (!isTuned(model)) {
    return { identity: identifyModel(source), prepare: (text) => text, open: () => openPretrained(source) };
  }
  const { files, blend } = readManifest(model);
  return {
    identity: digest(JSON.stringify([files, blend, networkFile(quantised)])),
    prepare: cleanText,
    open: async () => openTuned(source, readTunedFolder(model, quantised)),
  };
}

/** A model on the hub goes by its name, and one in a folder by its contents. */
function identifyModel(source: ModelSource): string {
  const { model, quantised } = source;
  if (!isFolder(model)) return digest(`${model} ${networkFile(quantised)}`);
  const files = [...TOKENISER_FILES, findNetworkFile(source)];
  const paths = files.map((file) => join(model, file)).filter(existsSync);
  return digest(paths.map((path) => digest(readFileSync(path))).join());
}
