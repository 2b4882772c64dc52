import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { expect, test } from "vitest";
import { projectPath } from "./support/files.js";

const STAGES = ["universe", "alphas", "portfolio", "risk", "execution"];
/** Each folder may also import what these may. */
const DIRECTLY_BELOW = {
  core: [],
  math: ["core"],
  learn: ["math"],
  data: ["math"],
  market: ["data"],
  account: ["market"],
  engine: ["account"],
  ...Object.fromEntries(STAGES.map((stage) => [stage, ["engine", "learn"]])),
  analytics: ["account"],
  research: [...STAGES, "analytics"],
  report: ["research"],
  cli: ["report"],
};
const below = (layer) => DIRECTLY_BELOW[layer].flatMap((other) => [other, ...below(other)]);

const importsIn = (folder) =>
  readdirSync(projectPath(folder), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) =>
      [...readFileSync(projectPath(folder, file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(
        ([, target]) => ({ file, target }),
      ),
    );

test("each layer imports only those below it", () => {
  const own = importsIn("src").filter(
    ({ target }) => target.startsWith(".") && !target.endsWith("package.json"),
  );
  const upwards = own.filter(({ file, target }) => {
    const [layer] = file.split(sep);
    const [other] = normalize(join(dirname(file), target)).split(sep);
    return other !== layer && !layer.endsWith(".ts") && !below(layer).includes(other);
  });
  expect(own.length).toBeGreaterThan(100);
  expect(upwards).toEqual([]);
});

test("the examples use only the public package", () => {
  expect(importsIn("strategies").filter(({ target }) => !/^(credence$|node:|\.\/)/.test(target))).toEqual([]);
});
