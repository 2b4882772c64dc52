import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { InputError } from "../math/errors.js";

const SUMMARY = "summary.json";
const FORMAT = 1;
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

/** Writes `summary.json` and the other files. None replaces an earlier result until all have been written. */
export function writeOutputFolder(
  folder: string,
  summary: object,
  files: Readonly<Record<string, string>>,
): void {
  checkOutputFolder(folder, Object.keys(files));
  const names = [...new Set([SUMMARY, ...Object.keys(files), ...ownFiles(folder)])];
  const credence = { version: manifest.version, format: FORMAT, files: names };
  const contents = { [SUMMARY]: `${JSON.stringify({ ...summary, credence }, null, 2)}\n`, ...files };
  mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(join(folder, ".credence-"));
  try {
    for (const [name, text] of Object.entries(contents)) writeFileSync(join(staging, name), text);
    for (const name of Object.keys(contents)) renameSync(join(staging, name), join(folder, name));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
