import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.js";
import { folderWith } from "../support/files.js";

const small = ["forecast", "--symbols", "SIM01,SIM02", "--window-bars", "300", "--from", "2023-06-01"];

test("--json and --out give the same errors, with no-change last", async () => {
  const out = join(folderWith(), "out");
  const { stdout, status } = await runCommand([...small, "--model", "ARIMA,lstm", "--json", "--out", out]);
  expect(status).toBe(0);
  const { models } = JSON.parse(stdout);
  expect(models.map(({ name }) => name)).toEqual(["arima", "lstm", "no-change"]);
  for (const { mse, mae, rmse } of models) {
    expect(rmse ** 2).toBeCloseTo(mse, 9);
    expect(mae).toBeLessThan(rmse);
  }
  expect(JSON.parse(readFileSync(join(out, "summary.json"), "utf8")).models).toEqual(models);
  const page = readFileSync(join(out, "report.html"), "utf8");
  expect(page).toContain("Error beyond that of no change");
  expect(page).toContain('["Seed","0"]');
});

test("the table says that the sample is simulated", async () => {
  expect((await runCommand([...small, "--model", "arima"])).stdout).toMatch(
    /2023-06-01 to.*simulated.*No model is shown to beat.*Diebold-Mariano.*\nno-change .*1\.0000/s,
  );
});

test("an unknown model is refused with the choices", async () => {
  const { status, stderr } = await runCommand(["forecast", "--model", "prophet"]);
  expect([status, stderr]).toEqual([
    1,
    'error: There is no model "prophet". Choose from arima, lstm, informer, itransformer.\n',
  ]);
});
