import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { recordedCommand } from "../../src/cli/recorded-command.js";

test("flags that change no result are left out, in either spelling", () => {
  const args =
    "sweep s.ts --redis redis://:secret@host --json --seed 3 --out=a=b --threads 2 --redis=x --out o";
  expect(recordedCommand(args.split(" "), "dist/cli.js")).toMatch(
    /^cd .+ && node dist.cli.js'? sweep s.ts --seed 3$/,
  );
});

test.skipIf(process.platform === "win32")("a shell reads back the arguments that were given", () => {
  const args = [
    "my strategy.ts",
    "--param",
    "a=$(echo b)",
    "it's",
    "",
    "*",
    "~",
    "a;b",
    "`echo`",
    "=cmd()",
    "a\nb",
    "#",
  ];
  const script = `node() { shift; printf '%s\\0' "$@"; }; ${recordedCommand(args)}`;
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(args);
});
