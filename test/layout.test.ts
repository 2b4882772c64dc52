import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { expect, test } from "vitest";
import { projectPath } from "./support/files.js";

const STAGES = ["universe", "alphas", "portfolio", "risk", "execution"];
const BELOW_STAGES = ["engine", "data", "learn", "math"];
const BELOW_RESEARCH = [...STAGES, ...BELOW_STAGES];
const MAY_IMPORT = {
  math: [],
  learn: ["math"],
  data: ["math"],
  engine: ["data", "math"],
  ...Object.fromEntries(STAGES.map((stage) => [stage, BELOW_STAGES])),
  research: BELOW_RESEARCH,
  contract: ["research", ...BELOW_RESEARCH],
  report: ["research", ...BELOW_RESEARCH],
};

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
    return other !== layer && MAY_IMPORT[layer]?.includes(other) === false;
  });
  expect(own.length).toBeGreaterThan(100);
  expect(upwards).toEqual([]);
});

test("the examples use only the public package", () => {
  expect(importsIn("strategies").filter(({ target }) => !/^(credence$|node:|\.\/)/.test(target))).toEqual([]);
});
