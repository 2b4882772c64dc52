import { readdirSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { CODE, collectSources, isFile } from "../strategy-file.js";
import { hashContents } from "./hashed-strategy.js";
import type { Job } from "./job.js";

// A strategy's results depend on the files that it reads, such as belief files and tuned models.

/** The closing quote may open the next match, so that an apostrophe in a comment hides no name. */
const QUOTED = /(["'`])([^"'`\n]{1,250})(?=\1)/g;
const PLACEHOLDER = /\$\{[^}]*\}/;
const DATA = /\.(csv|tsv|txt|jsonl?|ya?ml|parquet|gz|onnx)$/i;
const MODEL_MARKS = ["credence-model.json", "tokenizer.json"];

/** The SHA-256 of the data files and model folders whose names stand in quotes in the strategy's own sources. */
export async function namedFilesHash(strategy: string, dataFolder = "."): Promise<string> {
  const hashes = new Map<string, string>();
  for (const [path, bytes] of await collectSources(strategy)) {
    const isOwn = path === resolve(strategy) || !path.includes("node_modules");
    if (!isOwn || !CODE.test(path)) continue;
    for (const [, , name] of bytes.toString().matchAll(QUOTED)) {
      for (const folder of foldersFor(path, dataFolder)) {
        const files = DATA.test(name) ? matches(folder, name) : modelFiles(resolve(folder, name));
        for (const file of files)
          if (!hashes.has(file)) hashes.set(file, hashContents([name, readFileSync(file)]));
      }
    }
  }
  return hashContents(hashes.values());
}

/** Gives a job's `files`, reading what each value names only once. */
export function parameterFilesHasher(strategy: string, dataFolder = "."): (job: Job) => Job["files"] {
  const hashes = new Map<string, string>();
  const hashFor = (value: string): string => {
    if (!hashes.has(value)) {
      const files = parameterFiles(strategy, dataFolder, value);
      hashes.set(value, files.length > 0 ? hashContents(files.map((file) => readFileSync(file))) : "");
    }
    return hashes.get(value) as string;
  };
  return ({ param }) => {
    const each = Object.keys(param)
      .sort()
      .map((name) => hashFor(param[name]));
    return each.some(Boolean) ? hashContents(each) : undefined;
  };
}

/** The files that a parameter's value names. */
export function parameterFiles(strategy: string, dataFolder: string | undefined, value: string): string[] {
  const names = [value, ...value.split(",")].filter(Boolean);
  const paths = foldersFor(strategy, dataFolder ?? ".").flatMap((folder) =>
    names.map((name) => resolve(folder, name)),
  );
  return [...new Set(paths.flatMap(filesAt))];
}

/** Where a relative name may start from. */
function foldersFor(source: string, dataFolder: string): string[] {
  return [...new Set([resolve("."), resolve(dataFolder), dirname(source)])];
}

/** A file, the data files in a folder, or all the files of a model. */
function filesAt(path: string): string[] {
  const tables = listFolder(path).filter((name) => DATA.test(name));
  return [path, ...tables.map((name) => join(path, name)), ...modelFiles(path)].filter(isFile);
}

function modelFiles(folder: string): string[] {
  if (!MODEL_MARKS.some((mark) => isFile(join(folder, mark)))) return [];
  return listFolder(folder, true)
    .map((name) => join(folder, name))
    .filter(isFile);
}

/** The files that a name can mean, where a template's placeholder stands for any text within one step of the path. */
function matches(folder: string, name: string): string[] {
  if (!PLACEHOLDER.test(name)) return [resolve(folder, name)].filter(isFile);
  let paths = [isAbsolute(name) ? "/" : folder];
  for (const step of name.split("/")) {
    const parts = step.split(PLACEHOLDER);
    const fits = (entry: string): boolean =>
      entry.startsWith(parts[0]) && entry.endsWith(parts[parts.length - 1]);
    paths = paths.flatMap((path) =>
      (parts.length > 1 ? listFolder(path).filter(fits) : [step]).map((entry) => join(path, entry)),
    );
  }
  return paths.filter(isFile);
}

/** None where the path is not a folder that may be read. */
function listFolder(path: string, recursive = false): string[] {
  try {
    return readdirSync(path, { recursive, encoding: "utf8" }).sort();
  } catch {
    return [];
  }
}
