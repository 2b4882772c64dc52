#!/usr/bin/env node
import { InputError, STALLED } from "../core/errors.js";
import { printable } from "../report/table.js";
import { createProgram } from "./program.js";
import { clearProgress, printNote } from "./progress.js";

for (const output of [process.stdout, process.stderr]) {
  output.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    if (output === process.stdout)
      printNote(`error: The standard output could not be written: ${error.message}`);
    process.exitCode = 1;
  });
}

/** Bad input and a refusal by the system need only their message. Anything else is a bug, and keeps its stack. */
function describe(error: unknown): unknown {
  if (error instanceof InputError || (error instanceof Error && "syscall" in error)) {
    return `error: ${error.message.split("\n").map(printable).join("\n")}`;
  }
  return error instanceof Error ? error.stack : error;
}

/** Node would otherwise leave in silence. */
function reportStall(): void {
  printNote(`error: ${STALLED}`);
  process.exitCode = 1;
}

process.once("beforeExit", reportStall);
try {
  await createProgram().parseAsync();
} catch (error) {
  clearProgress();
  console.error(describe(error));
  process.exitCode = 1;
}
process.off("beforeExit", reportStall);
