#!/usr/bin/env node
import { STALLED } from "../core/errors.js";
import { describeError } from "./describe-error.js";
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
  console.error(describeError(error));
  process.exitCode = 1;
}
process.off("beforeExit", reportStall);
