import { clearProgress } from "./progress.js";

/** Writes a command's result to stdout. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

/** Typed arrays are written as plain ones. */
export function printJson(value: object): void {
  print(JSON.stringify(value, (_, entry) => (entry instanceof Float64Array ? [...entry] : entry), 2));
}
