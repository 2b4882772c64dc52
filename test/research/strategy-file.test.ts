import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadStrategyFile, strategyHash } from "../../src/research/strategy-file.js";
import { folderWith } from "../support/files.js";

const FILES = {
  "strategy.ts": 'import { bars } from "./lib";\nexport default () => ({ rebalance: bars });',
  "lib/index.ts":
    'import limits from "../limits.json";\nexport const bars = limits.bars;\nexport const later = () => import("./later.mjs");',
  "lib/later.mjs": 'export * from "./index.js";',
  "limits.json": '{ "bars": 5 }',
  "unrelated.ts": "",
};
const hashWith = (changes) => strategyHash(join(folderWith({ ...FILES, ...changes }), "strategy.ts"));

test("the hash follows every local import, and nothing else", async () => {
  const original = await hashWith({});
  expect(await hashWith({ "unrelated.ts": "changed" })).toBe(original);
  for (const name of ["strategy.ts", "lib/index.ts", "lib/later.mjs", "limits.json"]) {
    expect(await hashWith({ [name]: `${FILES[name]} ` })).not.toBe(original);
  }
});

test("a file that changes after it was loaded is refused, since the old code would run", async () => {
  const folder = folderWith(FILES);
  await loadStrategyFile(join(folder, "strategy.ts"));
  writeFileSync(join(folder, "limits.json"), '{ "bars": 6 }');
  await expect(loadStrategyFile(join(folder, "strategy.ts"))).rejects.toThrow(/has changed since/);
});
