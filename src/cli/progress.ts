import { printable } from "../report/table.js";

const REDRAW_MILLISECONDS = 100;
const CLEAR_LINE = "\r\u001b[K";

let drawnAt = 0;

/** Redraws one line on stderr, if that is a terminal. `done` runs from 0 to 1. */
export function showProgress(label: string, done: number): void {
  if (!process.stderr.isTTY || performance.now() - drawnAt < REDRAW_MILLISECONDS) return;
  drawnAt = performance.now();
  process.stderr.write(`${CLEAR_LINE}${printable(label)} ${Math.floor(done * 100)}%`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** Writes a line to stderr, in place of any progress line. */
export function printNote(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

/** Writes a line of a strategy's or a model's log. */
export function printLog({ date, message }: { date: string; message: string }): void {
  printNote(`${date} ${message}`);
}
