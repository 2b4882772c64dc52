import { fork } from "node:child_process";
import { onTestFinished } from "vitest";
import { projectPath } from "./files.js";
import { NODE_FLAGS } from "./node-flags.js";

const idleHosts = [];

/**
 * Runs the built command in a process that has run it before, and gives `{ status, stdout, stderr }`.
 * A test of signals, pipes, or what one process leaves to the next needs a new one, from `credence` in files.ts.
 */
export async function runCommand(args, { cwd = projectPath(), env = {} } = {}) {
  const host = idleHosts.pop() ?? fork(projectPath("test/support/command-host.js"), { execArgv: NODE_FLAGS });
  onTestFinished(() => void (idleHosts.includes(host) || host.kill("SIGKILL")));
  const result = await new Promise((resolve, reject) => {
    host.removeAllListeners("exit");
    host.once("exit", () => reject(new Error(`The process ended in: credence ${args.join(" ")}`)));
    host.once("message", resolve).send({ args, cwd, env: { ...process.env, ...env } });
  });
  idleHosts.push(host);
  return result;
}
