import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { runCommand } from "./support/command.js";
import { folderWith, projectPath } from "./support/files.js";
import { findSamples, runSamples, typeCheck } from "./support/samples.js";

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(projectPath("docs"), { recursive: true }).map((file) => `docs/${file}`),
]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: readFileSync(projectPath(page), "utf8") }));

const current = findSamples(pages);
const released = findSamples(
  Object.entries(unzipSync(readFileSync(projectPath("test/fixtures/release-0.1.0.zip"))))
    .filter(([file]) => file.endsWith(".md"))
    .map(([file, bytes]) => ({ page: `released/${file}`, text: strFromU8(bytes) })),
);
/** The last release's samples must keep working too. One that today's manual has unchanged counts once. */
const samples = [
  ...current,
  ...released.filter(
    ({ code, runs }) => !current.some((sample) => sample.code === code && sample.runs === runs),
  ),
];

test("every sample type-checks, and insights that mix their forms do not", () => {
  expect(released.length).toBeGreaterThan(20);
  const code = `import type { Insight } from "credence";
    // @ts-expect-error
    export const both: Insight = { symbol: "A", score: 1, expectedReturn: 0.1, horizonBars: 1 };
    // @ts-expect-error
    export const twice: Insight = { symbol: "A", score: 1, confidence: 1, stdev: 0.1 };
    // @ts-expect-error
    export const endless: Insight = { symbol: "A", expectedReturn: 0.1 };`;
  expect(typeCheck([...samples, { file: "mixed.ts", code }])).toEqual({ status: 0, stdout: "" });
});

test("every sample runs, and one that fails is noticed", () => {
  const broken = { file: "broken.ts", runs: true, code: "export default class { portfolio = 1; }" };
  const { outcomes, expected } = runSamples([...samples, broken]);
  expect(outcomes).toEqual({ ...expected, "broken.ts": expect.stringMatching(/^\w*Error/) });
});

/** Each command that is followed by its output, in which a line of "…" stands for lines that are left out. */
test.each(["README.md", "docs/tutorial.md"])("%s shows what its commands really print", async (name) => {
  const { text } = pages.find(({ page }) => page === name);
  const [, file, code] = /Save this as `(.*?)`:\n\n```ts\n(.*?)```/s.exec(text);
  const cwd = folderWith({ [file]: code });
  const shown = [...text.matchAll(/^(?:npx credence (.*)|npm start.*)\n```\n\n```text\n([^`]*)```/gm)];
  expect(shown).toHaveLength(text.split("```text").length - 1);
  for (const [, command, output] of shown) {
    const { stdout } = await runCommand(
      command?.split(" ") ?? ["run", projectPath("strategies/bayesian-views.ts")],
      {
        cwd,
      },
    );
    for (const part of output.split("…\n")) expect(stdout).toContain(part);
  }
});

test("the manual names every export", async () => {
  const manual = pages.map(({ text }) => text).join("\n");
  const names = Object.keys({ ...(await import("credence")), ...(await import("credence/testing")) });
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([]);
});

/** A page's headings, as GitHub turns them into anchors. */
const anchorsOf = (text) =>
  [...text.replace(/^```.*?^```/gms, "").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test("links lead somewhere", () => {
  const broken = pages.flatMap(({ page, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, target, anchor]) => {
        const path = projectPath(target ? join(dirname(page), target) : page);
        return !existsSync(path) || (anchor && !anchorsOf(readFileSync(path, "utf8")).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
