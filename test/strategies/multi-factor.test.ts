import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { analyseAlphas, loadMarket } from "credence";
import { expect, test } from "vitest";
import MultiFactor from "../../strategies/multi-factor.js";
import { folderWith, projectPath } from "../support/files.js";
import { dataPath, describeWithData } from "../support/needs.js";

describeWithData("the multi-factor strategy", () => {
  test("has the rank ICs that the manual reports, from vendors' files as they are", {
    timeout: 120_000,
  }, async () => {
    const folder = folderWith();
    for (const name of readdirSync(dataPath("us-500")))
      symlinkSync(dataPath("us-500", name), join(folder, name));
    mkdirSync(join(folder, "fields"));
    for (const name of ["annual.csv.gz", "earnings.csv.gz", "quarterly.csv.gz"]) {
      symlinkSync(dataPath("us-fundamentals", name), join(folder, "fields", name));
    }
    const market = await loadMarket(folder, { cache: false });
    const { alphas } = await analyseAlphas(MultiFactor, { market, from: "2015-01-02", horizons: [21] });
    const page = readFileSync(projectPath("docs/guides/alpha-lab.md"), "utf8")
      .replaceAll("−", "-")
      .replace(/ +/g, " ");
    const rows = alphas.map(
      ({ name, horizons: [{ rankIc, rankIcError }] }) =>
        `| ${name} | ${rankIc.toFixed(3)} ± ${rankIcError.toFixed(3)} |`,
    );
    expect(rows.map((row) => page.includes(row) || row)).toEqual([true, true, true]);
  });
});
