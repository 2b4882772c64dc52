// Runs the built command once for each message, so that its modules load, and its code warms up, only once.
import { fileURLToPath } from "node:url";

const entry = new URL("../../dist/cli.js", import.meta.url);
const { console } = globalThis;
let calls = 0;

process.on("message", async ({ args, cwd, env }) => {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    process[name].removeAllListeners("error");
    process[name].write = (text) => {
      output[name] += text;
      return true;
    };
  }
  let atExit;
  process.exit = (status) => {
    atExit ??= { status, ...output };
    throw new Error("The command has exited.");
  };
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, fileURLToPath(entry), ...args];
  process.exitCode = 0;
  globalThis.console = console;

  // Under a new address the entry runs again, and what it imports does not.
  await import(`${entry}?call=${calls++}`);
  process.send(atExit ?? { status: process.exitCode, ...output });
});

process.on("disconnect", () => process.kill(process.pid));
