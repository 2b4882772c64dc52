import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import * as z from "zod";
import { DraftFolder } from "../../core/draft-folder.js";
import { InputError } from "../../core/errors.js";
import { isFolder, networkFile, TOKENISER_FILES } from "./model-files.js";
import { digest } from "./score-cache.js";

const MANIFEST = "credence-model.json";
const FORMAT = 1;
const HEAD = "head.f32";
const N_GRAMS = "n-grams.f32";
const FILES = [...TOKENISER_FILES, networkFile(false), networkFile(true), HEAD, N_GRAMS];

const manifestShape = z.object({
  format: z.literal(FORMAT),
  /** The model that was tuned. */
  base: z.string(),
  /** The names that were given to the training file's numbered labels. */
  labelNames: z.array(z.string()).optional(),
  blend: z.object({ network: z.number().min(0).max(100), nGrams: z.number().min(0).max(100) }),
  training: z.record(z.string(), z.number()),
  /** The digest of each file. */
  files: z.record(z.string(), z.string()),
});

export type Manifest = z.output<typeof manifestShape>;

export interface TunedModel extends Omit<Manifest, "format" | "files"> {
  readonly head: Float32Array;
  readonly nGrams: Float32Array;
}

export function isTuned(model: string): boolean {
  return existsSync(join(model, MANIFEST));
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  const text = readFileSync(path, "utf8");
  let content: { format?: unknown } | null;
  try {
    content = JSON.parse(text);
  } catch {
    throw damaged(path);
  }
  if (typeof content?.format === "number" && content.format > FORMAT) {
    throw new InputError(
      `${folder} is in format ${content.format}, from a later Credence. Upgrade to use it.`,
    );
  }
  const parsed = manifestShape.safeParse(content);
  if (!parsed.success) throw damaged(path);
  return parsed.data;
}

/** Checks every file that scoring needs against its digest, so that damage never turns into wrong scores. */
export function readTunedFolder(folder: string, quantised = false): TunedModel {
  const manifest = readManifest(folder);
  const read = (name: string): Buffer => {
    const path = join(folder, name);
    const bytes = existsSync(path) ? readFileSync(path) : undefined;
    if (!bytes || digest(bytes) !== manifest.files[name]) throw damaged(path);
    return bytes;
  };
  for (const name of [...TOKENISER_FILES, networkFile(quantised)]) read(name);
  const floats = (name: string): Float32Array => new Float32Array(new Uint8Array(read(name)).buffer);
  return { ...manifest, head: floats(HEAD), nGrams: floats(N_GRAMS) };
}

/** Refuses a folder that holds anything but a tuned model. Call it before training too. */
export function checkModelFolder(folder: string): void {
  if (!existsSync(folder)) return;
  if (!isFolder(folder)) throw new InputError(`${folder} is a file. Give a new folder for the tuned model.`);
  const own = isTuned(folder) ? [MANIFEST, "onnx", ...Object.keys(readManifest(folder).files)] : [];
  const names =
    own.length > 0 ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : readdirSync(folder);
  const foreign = names.find((name) => !own.includes(name.replaceAll(sep, "/")));
  if (foreign === undefined) return;
  throw new InputError(
    `${join(folder, foreign)} is no part of a tuned model. Move it, or give a new folder for the model.`,
  );
}

/** Writes the model beside `folder` and then swaps it in, so that no folder ever holds part of one. */
export function writeTunedFolder(
  folder: string,
  { head, nGrams, ...description }: TunedModel,
  encoderFiles: Readonly<Record<string, Uint8Array>>,
): void {
  const toBytes = (values: Float32Array): Uint8Array => new Uint8Array(values.slice().buffer);
  const contents: Record<string, Uint8Array> = {
    ...encoderFiles,
    [HEAD]: toBytes(head),
    [N_GRAMS]: toBytes(nGrams),
  };
  const files = Object.fromEntries(FILES.map((name) => [name, digest(contents[name])]));
  const manifest: Manifest = { format: FORMAT, ...description, files };
  const target = existsSync(folder) ? realpathSync(folder) : resolve(folder);
  const draft = new DraftFolder(dirname(target));
  draft.write({ ...contents, [MANIFEST]: `${JSON.stringify(manifest, null, 2)}\n` });
  try {
    checkModelFolder(folder);
    draft.moveTo(target);
  } catch (error) {
    throw new InputError(`${(error as Error).message} The new model is in ${draft.path}.`);
  }
  draft.discard();
}

function damaged(path: string): InputError {
  return new InputError(`${path} is missing or damaged. Restore it, or train the model again.`);
}
