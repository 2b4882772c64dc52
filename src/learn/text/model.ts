import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Classifier, openPretrained } from "./classifier.js";
import { digest } from "./score-cache.js";
import { isFolder, type ModelSource, networkFile } from "./transformer.js";

/** A sentiment model, as far as it is known without loading it. */
export interface TextModel {
  /** Changes whenever the model's scores may. */
  readonly identity: string;
  /** The part of a text that the model reads. */
  prepare(text: string): string;
  open(): Promise<Classifier>;
}

export function findModel(source: ModelSource): TextModel {
  return { identity: identityOf(source), prepare: (text) => text, open: () => openPretrained(source) };
}

/** A model on the hub goes by its name, and one in a folder by its contents. */
function identityOf({ model, quantised }: ModelSource): string {
  if (!isFolder(model)) return digest(`${model} ${networkFile(quantised)}`);
  const files = ["config.json", "tokenizer.json", "tokenizer_config.json", networkFile(quantised)];
  const paths = files.map((file) => join(model, file)).filter(existsSync);
  return digest(paths.map((path) => digest(readFileSync(path))).join());
}
