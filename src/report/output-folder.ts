import { lstatSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { DraftFolder } from "../core/draft-folder.js";
import { InputError } from "../core/errors.js";
import { formatJson } from "./format.js";
import { REPORT_FILE } from "./html/document.js";
import { RESULT_FILES } from "./result-files.js";

const SUMMARY = "summary.json";
const FORMAT = 1;
/** These belong to the summary beside them. Others that we write, such as belief files, are read by later runs. */
const TIED_TO_SUMMARY = [REPORT_FILE, ...RESULT_FILES, "windows.csv", "runs.csv", "folds.csv", "orders.csv"];
const ownSummary = z.object({ credence: z.object({ files: z.array(z.string()) }) });

/** The files in the folder that we wrote, as its summary lists them. */
function ownFiles(folder: string): string[] {
  try {
    return ownSummary.parse(JSON.parse(readFileSync(join(folder, SUMMARY), "utf8"))).credence.files;
  } catch {
    return [];
  }
}

/** Refuses a folder in which writing `names` would replace a file of the user's. Call it before a long run too. */
export function checkOutputFolder(folder: string, names: readonly string[]): void {
  if (folder === "") throw new InputError("The output folder has no name. Give --out a folder.");
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError(`${folder} is a file. Give --out a folder.`);
  }
  const own = ownFiles(folder);
  const foreign = [SUMMARY, ...names].find((name) => {
    const found = lstatSync(join(folder, name), { throwIfNoEntry: false });
    return found && !(found.isFile() && own.includes(name));
  });
  if (foreign === undefined) return;
  throw new InputError(
    `${join(folder, foreign)} was not written by Credence. Move it, or choose another --out folder.`,
  );
}

/** Writes `summary.json` and the other files. Only once all are written do they replace the earlier result, all of it. */
export function writeOutputFolder(
  folder: string,
  summary: object,
  files: Readonly<Record<string, string>>,
): void {
  checkOutputFolder(folder, Object.keys(files));
  const earlier = ownFiles(folder).filter((name) => !Object.hasOwn(files, name));
  const stale = TIED_TO_SUMMARY.filter((name) => earlier.includes(name));
  const names = [
    ...new Set([SUMMARY, ...Object.keys(files), ...earlier.filter((name) => !stale.includes(name))]),
  ];
  const credence = { version: manifest.version, format: FORMAT, files: names };
  const contents = { [SUMMARY]: `${formatJson({ ...summary, credence })}\n`, ...files };
  const draft = new DraftFolder(folder);
  try {
    draft.write(contents);
    for (const name of stale) rmSync(join(folder, name), { force: true });
    for (const name of Object.keys(contents)) draft.moveTo(folder, name);
  } finally {
    draft.discard();
  }
}
