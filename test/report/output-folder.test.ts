import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  utimesSync,
  watch,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { checkOutputFolder, writeOutputFolder } from "../../src/report/output-folder.js";
import { shortHash } from "../../src/research/jobs/fingerprint.js";
import { RunStore } from "../../src/research/jobs/run-store.js";
import { runCommand } from "../support/command.js";
import { folderWith, projectPath } from "../support/files.js";

const BAR = "date,close\n2024-01-02,1\n";

test("a data folder is refused", async () => {
  const folder = folderWith({ "a/prices/A.csv": BAR, "b/prices.csv": BAR, "c/A.csv": BAR });
  for (const name of ["a", "a/prices", "a/series", "b"])
    expect(() => checkOutputFolder(join(folder, name), [])).toThrow("holds market data");
  checkOutputFolder(join(folder, "a/results"), []);
  const loose = join(folder, "c");
  expect((await runCommand(["forecast", "--data", loose, "--out", `${loose}/`])).stderr).toContain(
    "holds market data",
  );
});

test.each(["equity.csv", "summary.json"])("%s is not replaced once the user has changed it", (name) => {
  const folder = folderWith();
  writeOutputFolder(folder, { sharpe: 1 }, { "equity.csv": "1" });
  const edited = readFileSync(join(folder, name), "utf8").replace("1", "2");
  writeFileSync(join(folder, name), edited);
  expect(() => writeOutputFolder(folder, {}, { "equity.csv": "" })).toThrow(`${name} has been changed`);
  expect(readFileSync(join(folder, name), "utf8")).toBe(edited);
});

test("of an earlier result's other files, a changed one stays and the rest go", () => {
  const folder = folderWith();
  writeOutputFolder(folder, {}, { "equity.csv": "1", "trades.csv": "1" });
  writeFileSync(join(folder, "trades.csv"), "annotated");
  writeOutputFolder(folder, {}, { "runs.csv": "" });
  expect(readdirSync(folder)).toEqual(["runs.csv", "summary.json", "trades.csv"]);
});

test("a folder of the first release, which has no hashes, is judged by its times", () => {
  const summary = JSON.stringify({ credence: { format: 1, files: ["summary.json", "equity.csv"] } });
  const folder = folderWith({ "summary.json": summary, "equity.csv": "1" });
  checkOutputFolder(folder, ["equity.csv"]);
  utimesSync(join(folder, "summary.json"), 1e9, 1e9);
  expect(() => checkOutputFolder(folder, ["equity.csv"])).toThrow("has been changed");
});

test("a kill while the files are being replaced leaves them all new", async () => {
  const [folder, whole] = [folderWith(), folderWith()];
  const data = folderWith({ "A.csv": `${BAR}2024-01-03,1.01\n2024-01-04,1.02\n` });
  const strategy = join(
    folderWith({
      "s.ts": `import { EqualWeight, Strategy } from "credence";
        export default class S extends Strategy { portfolio = new EqualWeight(); }`,
    }),
    "s.ts",
  );
  const run = (cash, out) => [
    "run",
    strategy,
    "--data",
    data,
    "--no-baselines",
    "--cash",
    cash,
    "--out",
    out,
  ];
  await runCommand(run("1000", folder));
  await runCommand(run("2000", whole));
  const child = spawn(process.execPath, [projectPath("dist/cli.js"), ...run("2000", folder)], {
    detached: true,
  });
  const watcher = watch(folder, (_, name) => name === "summary.json" && child.kill("SIGKILL"));
  await once(child, "close");
  watcher.close();
  const contents = (path) => readdirSync(path).map((name) => [name, readFileSync(join(path, name), "utf8")]);
  await vi.waitFor(() => expect(contents(folder)).toEqual(contents(whole)));
});

test.skipIf(!existsSync("/dev/full"))("a full disk names the file", () => {
  const folder = folderWith();
  const store = new RunStore(folder, {});
  symlinkSync("/dev/full", join(folder, `${shortHash({})}.jsonl`));
  expect(() => store.add({ param: {} }, { figures: {} })).toThrow(/\.jsonl could not be written: ENOSPC/);
});
