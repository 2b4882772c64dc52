import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const projectPath = (...parts) => join(fileURLToPath(new URL("../..", import.meta.url)), ...parts);

/** A JSON file of test/fixtures. */
export const fixture = (name) =>
  JSON.parse(readFileSync(projectPath("test/fixtures", `${name}.json`), "utf8"));

/** A folder that holds `files` (path to contents) and is removed when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "credence-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** Runs the built command and returns `{ status, stdout, stderr }`. */
export const credence = (args, options = {}) =>
  spawnSync(process.execPath, [projectPath("dist/cli.js"), ...args], {
    encoding: "utf8",
    cwd: projectPath(),
    maxBuffer: 2 ** 28,
    ...options,
  });
