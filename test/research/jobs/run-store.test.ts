import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jobKey } from "../../../src/research/jobs/job.js";
import { parseRuns, RunStore } from "../../../src/research/jobs/run-store.js";
import { folderWith, projectPath } from "../../support/files.js";

const text = readFileSync(projectPath("test/fixtures/stored-runs-1.jsonl"), "utf8");
const [{ study }, first, second] = text
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const stored = parseRuns(text);

test("format 1 still opens", () => {
  expect(stored.size).toBe(3);
  expect(stored.get(jobKey(first.job))).toEqual([{ figures: first.figures }]);
});

test("a line torn by a crash costs only its own run", () => {
  const folder = folderWith();
  new RunStore(folder, study).add(first.job, first);
  appendFileSync(join(folder, readdirSync(folder)[0]), '{"format":1,"job":{"fr');
  new RunStore(folder, study).add(second.job, second);
  const reopened = new RunStore(folder, study);
  expect([reopened.get(first.job), reopened.get(second.job)]).toEqual([
    [{ figures: first.figures }],
    [{ figures: second.figures }],
  ]);
});

test("damage never throws and never gives other figures", () => {
  const insert = fc.oneof(fc.string(), fc.json(), fc.constantFrom("7", "\n", "\nnull\n", "e999"));
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(20), insert, (at, removed, inserted) => {
      const runs = parseRuns(text.slice(0, at) + inserted + text.slice(at + removed));
      expect(runs.size).toBeGreaterThanOrEqual(1);
      for (const [key, figures] of runs) expect(figures).toEqual(stored.get(key));
    }),
    { numRuns: 500 },
  );
});
