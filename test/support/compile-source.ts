import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { TestProject } from "vitest/node";

const root = new URL("../../", import.meta.url);

/**
 * The tests import src from here, a JavaScript file for each source, which Node loads by itself. Vitest's own loader
 * turns each use of an import into the call of a getter, and that slows the numerical code.
 */
export const COMPILED = fileURLToPath(new URL(".compiled/", root));

async function compile(): Promise<void> {
  rmSync(COMPILED, { recursive: true, force: true });
  await build({
    absWorkingDir: fileURLToPath(root),
    entryPoints: ["src/**/*.ts"],
    outdir: COMPILED,
    format: "esm",
    target: "node20.19",
    sourcemap: true,
    sourcesContent: false,
  });
}

export async function setup(project: TestProject): Promise<void> {
  project.onTestsRerun(compile);
  await compile();
}
