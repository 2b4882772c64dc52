import { formatJson } from "../report/format.js";
import { clearProgress, printNote } from "./progress.js";

/** Writes a command's result to stdout. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

export function printJson(value: object): void {
  print(formatJson(value));
}

/** What qualifies a result, on stderr. */
export function printNotes(notes: readonly string[]): void {
  for (const note of notes) printNote(`note: ${note}`);
}

export function printWritten(folder: string, page?: string): void {
  printNote(`Wrote the results to ${folder}${page === undefined ? "" : `. The report is ${page}`}`);
}
