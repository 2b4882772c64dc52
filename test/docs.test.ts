import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { credence, folderWith, projectPath } from "./support/files.js";

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(projectPath("docs")).map((file) => `docs/${file}`),
]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: readFileSync(projectPath(page), "utf8") }));

const samples = pages.flatMap(({ page, text }) =>
  [...text.matchAll(/^```ts( no-run)?\n(.*?)^```/gms)].map(([, skip, code], i) => ({
    file: `${page.replace(/\W/g, "-")}-${i + 1}.ts`,
    runs: !skip,
    code,
  })),
);

/** A project in which the built package is installed. */
function projectWith(files) {
  const folder = folderWith({ "package.json": '{ "type": "module" }', ...files });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectPath(), join(folder, "node_modules/credence"));
  for (const name of ["rxjs", "@types"])
    symlinkSync(projectPath("node_modules", name), join(folder, "node_modules", name));
  return folder;
}
const tool = (path, args, cwd) =>
  spawnSync(process.execPath, [projectPath("node_modules", path), ...args], { cwd, encoding: "utf8" });

test("every sample type-checks, and insights that mix their forms do not", () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    skipLibCheck: true,
  };
  const cwd = projectWith({
    ...Object.fromEntries(samples.map(({ file, code }) => [file, code])),
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "mixed.ts": `import type { Insight } from "credence";
      // @ts-expect-error
      export const both: Insight = { symbol: "A", score: 1, expectedReturn: 0.1, horizonBars: 1 };
      // @ts-expect-error
      export const twice: Insight = { symbol: "A", score: 1, confidence: 1, stdev: 0.1 };
      // @ts-expect-error
      export const endless: Insight = { symbol: "A", expectedReturn: 0.1 };`,
  });
  expect(tool("typescript/bin/tsc", [], cwd)).toMatchObject({ status: 0, stdout: "" });
});

test.each(samples.filter(({ runs }) => runs))("$file runs", ({ file, code }) => {
  const cwd = projectWith({ [file]: code });
  const { status, stderr } = /^export default/m.test(code)
    ? credence(["run", file, "--from", "2022-01-03", "--no-baselines"], { cwd })
    : tool("jiti/lib/jiti-cli.mjs", [file], cwd);
  expect(status, stderr).toBe(0);
});

test("the README shows its strategy's real output", () => {
  const [, code, output] = /```ts\n(.*?)```.*?```text\n(.*?)```/s.exec(pages[0].text);
  expect(credence(["run", "mine.ts"], { cwd: folderWith({ "mine.ts": code }) }).stdout).toBe(output);
});

test("the manual names every export", async () => {
  const manual = pages.map(({ text }) => text).join("\n");
  const names = Object.keys({ ...(await import("credence")), ...(await import("credence/testing")) });
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([]);
});

test("links lead somewhere", () => {
  const broken = pages.flatMap(({ page, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)[^)]*\)/g)]
      .filter(([, target]) => !existsSync(projectPath(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
