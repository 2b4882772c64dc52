// Builds dist/: the SIMD kernels, the report page's script, the library and command, and the types.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

/** As packages these are hundreds of modules, which take longer to load than a short run. */
const INLINED = ["rxjs", "zod"];
/** Development dependencies that the bundles hold. Installed, yahoo-finance2 brings a hundred packages and warns on Node 20. */
const BUILT_IN = ["uplot", "yahoo-finance2", "tough-cookie", "tldts"];
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));

/** Each `<name>.kernel.ts` becomes `dist/kernels/<name>.wasm`. The compiler is slow, so fresh ones are kept. */
async function buildKernels() {
  const sources = filesIn("src").filter((file) => /\bkernels\b.*\.ts$/.test(file));
  const changed = Math.max(...sources.map((file) => statSync(file).mtimeMs));
  mkdirSync("dist/kernels", { recursive: true });
  for (const source of sources.filter((file) => file.endsWith(".kernel.ts"))) {
    const output = `dist/kernels/${basename(source, ".kernel.ts")}.wasm`;
    if (existsSync(output) && statSync(output).mtimeMs > changed) continue;
    const asc = await import("assemblyscript/asc");
    const flags = "-O3 --noAssert --runtime stub --importMemory --enable simd --use abort=".split(" ");
    const { error, stderr } = await asc.main([source, "--outFile", output, ...flags]);
    if (error) throw new Error(stderr.toString());
  }
}

async function buildPage() {
  const entryPoints = { page: "src/report/page/main.ts" };
  await build({ entryPoints, outdir: "dist", bundle: true, minify: true, format: "iife" });
}

/** Each `<name>.worker.ts` under src/ is an entry of its own, `dist/<name>.worker.js`. */
async function buildLibrary() {
  const workers = filesIn("src").filter((file) => file.endsWith(".worker.ts"));
  rmSync("dist/chunks", { recursive: true, force: true });
  await build({
    entryPoints: {
      index: "src/index.ts",
      testing: "src/testing.ts",
      cli: "src/cli/main.ts",
      ...Object.fromEntries(workers.map((file) => [basename(file, ".ts"), file])),
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    // Bundling turns each `const` into a `var`, which V8 does not fold. This writes the numbers in place.
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter(
      (name) => !INLINED.includes(name),
    ),
    alias: { rxjs: "./node_modules/rxjs/dist/esm/index.js" },
  });
}

async function buildTypes() {
  rmSync("dist/types", { recursive: true, force: true });
  const command = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"];
  const [status] = await once(spawn(process.execPath, command, { stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error("The types could not be built.");
}

await Promise.all([buildTypes(), buildKernels(), buildPage(), buildLibrary()]);
cpSync("strategies/momentum.ts", "dist/starter.ts");
for (const name of [...INLINED, ...BUILT_IN]) {
  const licence = readdirSync(`node_modules/${name}`).find((file) => file.startsWith("LICENSE"));
  cpSync(`node_modules/${name}/${licence}`, `dist/licences/${name}.txt`);
}
