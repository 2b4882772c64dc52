import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadStrategyFile, strategyHash } from "../../../src/research/jobs/hashed-strategy.js";
import { folderWith } from "../../support/files.js";

const FILES = {
  "strategy.ts": 'import { bars } from "./lib";\nexport default () => ({ rebalance: bars });',
  "lib/index.ts":
    'import limits from "../limits.json";\nexport const bars = limits.bars;\nexport const later = () => import("./later.mjs");',
  "lib/later.mjs": 'export * from "./index.js";\nimport "signals";',
  "limits.json": '{ "bars": 5 }',
  "node_modules/signals/package.json": '{ "version": "1.0.0", "main": "main.js" }',
  "node_modules/signals/main.js": 'require("inner");',
  "node_modules/inner/index.js": "",
  "unrelated.ts": "",
};
const hashWith = (changes) => strategyHash(join(folderWith({ ...FILES, ...changes }), "strategy.ts"));

test("the hash follows every import, into packages too, and nothing else", async () => {
  const original = await hashWith({});
  expect(await hashWith({ "unrelated.ts": "changed" })).toBe(original);
  for (const name of Object.keys(FILES).slice(0, -1)) {
    expect(await hashWith({ [name]: `${FILES[name]} ` })).not.toBe(original);
  }
});

test("a file that changes after it was loaded is refused, since the old code would run", async () => {
  const folder = folderWith(FILES);
  await loadStrategyFile(join(folder, "strategy.ts"));
  writeFileSync(join(folder, "limits.json"), '{ "bars": 6 }');
  await expect(loadStrategyFile(join(folder, "strategy.ts"))).rejects.toThrow(/has changed since/);
});
