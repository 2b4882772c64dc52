import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { searchFolder } from "../support/searches.js";

const WAIT = { timeout: 60_000 };

test("--watch runs again at each save, on the data in memory, and survives a broken one", async () => {
  const { cwd, start } = searchFolder();
  const { output } = start("run strategy.ts --data data --no-baselines --watch");
  const runs = (count) =>
    vi.waitFor(() => expect(output.stderr.split("Watching strategy.ts").length - 1).toBe(count), WAIT);
  const save = (text) => {
    writeFileSync(join(cwd, "draft"), text);
    renameSync(join(cwd, "draft"), join(cwd, "lib/tilt.ts"));
  };
  await runs(1);
  rmSync(join(cwd, "data"), { recursive: true });
  save("export const tilt = (");
  await runs(2);
  expect(output.stderr).toContain("error: ParseError");
  save("export const tilt = () => 0.1;");
  await runs(3);

  const returnIn = (name) =>
    [...output.stdout.matchAll(new RegExp(`^${name} +([-+\\d.]+)%`, "gm"))].map(([, text]) => Number(text));
  const [[first], [second]] = [returnIn("last run"), returnIn("this run")];
  expect(returnIn("Logged")).toEqual(expect.arrayContaining([first, second]));
  expect(first).not.toBe(second);
  expect(Math.abs(returnIn("change")[0] - (second - first))).toBeLessThan(0.11);
  expect(output.stdout).toMatch(/2 variants tried.* up to 10%.*deflated Sharpe ratio/s);
});
