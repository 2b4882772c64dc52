import { expect, test } from "vitest";
import { runCommand } from "../support/command.js";
import { folderWith } from "../support/files.js";

const prices = "date,A,B\n2024-01-02,100,5\n2024-01-03,99,\n2024-01-22,98,5\n";
const check = (text, ...flags) =>
  runCommand(["data", "check", "--data", folderWith({ "prices.csv": text }), ...flags]);

test("lists ranges, gaps and what was not used", async () => {
  const folder = folderWith({ "prices.csv": prices.replaceAll(/(?<=B|5|,)\n/g, ",memo\n"), "chart.png": "" });
  const { status, stdout } = await runCommand(["data", "check", "--data", folder]);
  expect(stdout).toMatch(/B +2024-01-02 +2024-01-22 +2 +1 +20 days after 2024-01-02/);
  expect(stdout).toMatch(/not used: .*chart.png\nnot used: "memo" in .*prices.csv/);
  expect(status).toBe(0);
});

test("lists every fault, and fails", async () => {
  const { status, stdout } = await check(`${prices}2024-01-23,0,500\n`, "--json");
  const faults = JSON.parse(stdout).findings.filter(({ level }) => level === "fault");
  expect(faults.map(({ symbol, kind }) => [symbol, kind])).toEqual([
    ["A", "not positive"],
    ["B", "hundredfold"],
  ]);
  expect(status).toBe(1);
});
