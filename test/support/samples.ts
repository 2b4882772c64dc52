import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { folderWith, projectPath } from "./files.js";
import { NODE_FLAGS } from "./node-flags.js";

/** The `ts` code blocks of some pages. Those marked `no-run` need files or services, and are only type-checked. */
export const findSamples = (pages) =>
  pages.flatMap(({ page, text }) =>
    [...text.matchAll(/^```ts( no-run)?\n(.*?)^```/gms)].map(([, skip, code], i) => ({
      file: `${page.replace(/\W/g, "-")}-${i + 1}.ts`,
      runs: !skip,
      code,
    })),
  );

/** A project in which the built package is installed. */
function projectWith(samples, files) {
  const code = Object.fromEntries(samples.map(({ file, code }) => [file, code]));
  const folder = folderWith({ "package.json": '{ "type": "module" }', ...code, ...files });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectPath(), join(folder, "node_modules/credence"));
  for (const name of ["rxjs", "@types"])
    symlinkSync(projectPath("node_modules", name), join(folder, "node_modules", name));
  return folder;
}

const tool = (path, args, cwd) =>
  spawnSync(process.execPath, [...NODE_FLAGS, projectPath("node_modules", path), ...args], {
    cwd,
    encoding: "utf8",
  });

/** What the compiler has to say. */
export function typeCheck(samples) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    skipLibCheck: true,
  };
  const { status, stdout } = tool(
    "typescript/bin/tsc",
    [],
    projectWith(samples, { "tsconfig.json": JSON.stringify({ compilerOptions }) }),
  );
  return { status, stdout };
}

/** Runs the samples in one process, and backtests those that are strategies. It gives "ran", or the error, for each. */
export function runSamples(samples) {
  const runnable = samples.filter(({ runs }) => runs);
  const cwd = projectWith(runnable, {
    "driver.ts": `import { writeFileSync } from "node:fs";
      import { backtest, sampleMarket } from "credence";
      const outcomes = {};
      const market = sampleMarket();
      for (const file of process.argv.slice(2)) {
        try {
          const exported = await import("./" + file);
          if (Object.hasOwn(exported, "default")) await backtest(exported.default, { market, from: "2022-01-03" });
          outcomes[file] = "ran";
        } catch (error) {
          outcomes[file] = error.stack;
        }
      }
      writeFileSync("outcomes.json", JSON.stringify(outcomes));`,
  });
  const { status, stderr } = tool(
    "jiti/lib/jiti-cli.mjs",
    ["driver.ts", ...runnable.map(({ file }) => file)],
    cwd,
  );
  if (status !== 0) throw new Error(stderr);
  const outcomes = JSON.parse(readFileSync(join(cwd, "outcomes.json"), "utf8"));
  return { outcomes, expected: Object.fromEntries(runnable.map(({ file }) => [file, "ran"])) };
}
