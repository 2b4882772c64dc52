import { InputError } from "../core/errors.js";
import { printable } from "../report/table.js";

/** Bad input and a refusal by the system need only their message. Anything else is a bug, and keeps its stack. */
export function describeError(error: unknown): unknown {
  if (error instanceof InputError || (error instanceof Error && "syscall" in error)) {
    return `error: ${error.message.split("\n").map(printable).join("\n")}`;
  }
  return error instanceof Error ? error.stack : error;
}
