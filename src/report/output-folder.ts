import { lstatSync, statSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { DraftFolder, type FileContents } from "../core/draft-folder.js";
import { InputError } from "../core/errors.js";
import { isDataFolder } from "../data/files/folder.js";
import { formatJson } from "./format.js";
import { REPORT_FILE } from "./html/document.js";
import { RESULT_FILES } from "./result-files.js";
import { hashFile, hashText, listWritten, OWN_HASH, SUMMARY } from "./written-files.js";

const FORMAT = 1;
/** These are removed when their summary is replaced. Others, such as belief files, stay for later runs to read. */
const TIED_TO_SUMMARY = [REPORT_FILE, ...RESULT_FILES, "windows.csv", "runs.csv", "folds.csv", "orders.csv"];

/**
 * Refuses a folder in which writing `names` would replace a file of the user's. Call it before a long run too.
 * Returns the files there that we wrote.
 */
export function checkOutputFolder(folder: string, names: readonly string[]): ReturnType<typeof listWritten> {
  if (folder === "") throw new InputError("The output folder has no name. Give --out a folder.");
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError(`${folder} is a file. Give --out a folder.`);
  }
  if (isDataFolder(folder)) throw holdsData(folder);
  const written = listWritten(folder);
  const foreign = [SUMMARY, ...names].find(
    (name) => lstatSync(join(folder, name), { throwIfNoEntry: false }) && written.get(name) !== "unchanged",
  );
  if (foreign === undefined) return written;
  const problem = written.has(foreign)
    ? "has been changed since Credence wrote it"
    : "was not written by Credence";
  throw new InputError(`${join(folder, foreign)} ${problem}. Move it, or choose another --out folder.`);
}

export function holdsData(folder: string): InputError {
  return new InputError(`${folder} holds market data. Give --out a folder of its own.`);
}

/** Writes `summary.json` and the other files. Only once all are written do they replace the earlier result, all of it. */
export function writeOutputFolder(
  folder: string,
  summary: object,
  files: Readonly<Record<string, FileContents>>,
): void {
  const written = checkOutputFolder(folder, Object.keys(files));
  const earlier = [...written]
    .filter(([name, state]) => state === "unchanged" && name !== SUMMARY && !Object.hasOwn(files, name))
    .map(([name]) => name);
  const stale = earlier.filter((name) => TIED_TO_SUMMARY.includes(name));
  const kept = earlier.filter((name) => !stale.includes(name));
  const draft = new DraftFolder(folder);
  try {
    draft.write(files);
    const hashes = Object.fromEntries([
      [SUMMARY, OWN_HASH],
      ...Object.keys(files).map((name) => [name, hashFile(join(draft.path, name))]),
      ...kept.map((name) => [name, hashFile(join(folder, name))]),
    ]);
    const format = (): string => {
      const credence = { version: manifest.version, format: FORMAT, files: Object.keys(hashes), hashes };
      return `${formatJson({ ...summary, credence })}\n`;
    };
    hashes[SUMMARY] = hashText(format());
    draft.write({ [SUMMARY]: format() });
    draft.replaceFiles([SUMMARY, ...Object.keys(files)], stale);
  } finally {
    draft.discard();
  }
}
