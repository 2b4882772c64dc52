import { MessagePort } from "node:worker_threads";
import { InputError, STALLED } from "../../../core/errors.js";

/** Those that keep this thread alive. The pool hides its own, and Node lists them in no other way. */
function openPorts(): MessagePort[] {
  const handles = (process as unknown as { _getActiveHandles(): unknown[] })._getActiveHandles();
  return handles.filter((handle) => handle instanceof MessagePort);
}

/** Rejects if `work` waits on a promise that nothing is left to settle, where the thread's ports would keep it waiting. */
export function unlessStalled<Result>(work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const ports = openPorts();
    const stall = (): void => finish(() => reject(new InputError(STALLED)));
    const finish = (settle: () => void): void => {
      process.off("beforeExit", stall);
      for (const port of ports) port.ref();
      settle();
    };
    process.once("beforeExit", stall);
    for (const port of ports) port.unref();
    work().then(
      (result) => finish(() => resolve(result)),
      (error) => finish(() => reject(error)),
    );
  });
}
