import { join } from "node:path";
import { expect, test } from "vitest";
import { namedFilesHash } from "../../../src/research/jobs/named-files.js";
import { folderWith } from "../../support/files.js";

const FILES = {
  "strategy.ts": `/* the analyst's */ read('views.csv', \`beliefs/\${name}-2020.csv\`, "tuned", "notes");`,
  "views.csv": "",
  "beliefs/a-2020.csv": "",
  "tuned/credence-model.json": "",
  "tuned/onnx/model.onnx": "",
};
const hashWith = (changes) => namedFilesHash(join(folderWith({ ...FILES, ...changes }), "strategy.ts"));

test("the hash follows tables, templates and model folders that the source names, and nothing else", async () => {
  const original = await hashWith({});
  expect(await hashWith({ "other.csv": "", "beliefs/a-2021.csv": "", "notes/a.csv": "" })).toBe(original);
  for (const name of Object.keys(FILES).slice(1)) {
    expect(await hashWith({ [name]: "changed" }), name).not.toBe(original);
  }
});
