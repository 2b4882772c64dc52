import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { loadMarket } from "../../src/data/load-market.js";
import { weekdays } from "../data/yahoo/fake-yahoo.js";
import { credence, folderWith, projectPath } from "../support/files.js";

const stock = { closes: weekdays("2020-01-06", "2020-01-17") };
const env = {
  ...process.env,
  NODE_OPTIONS: `--import=${pathToFileURL(projectPath("test/data/yahoo/preload.js"))}`,
  FAKE_YAHOO: JSON.stringify({ A: stock, B: stock, SPY: stock, "^VIX": stock }),
};
const fetch = (out, args) => credence(["data", "fetch", ...args.split(" "), "--out", out], { env });

test("writes a folder, reports an unknown symbol, and then updates the rest", async () => {
  const out = folderWith();
  const first = fetch(out, "A,B NOPE --series SPY,^VIX --from 2020-01-07 --to 2020-01-10");
  expect(first.stdout).toMatch(/^A +prices +added +2020-01-07 +2020-01-10 +4 /m);
  expect(first.stderr).toMatch(/^error: NOPE: Yahoo does not know/m);
  expect(first.status).toBe(1);

  const second = fetch(out, "--to 2020-01-14");
  expect(second.stdout).toMatch(/^\^VIX +series +updated +2020-01-07 +2020-01-14 +6 +2 /m);
  expect(second.status).toBe(0);
  expect((await loadMarket(out)).symbols).toEqual(["A", "B"]);
});

test("bad input gets one line", () => {
  const { status, stderr } = fetch(folderWith(), "A --from 1/2/2020");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*YYYY-MM-DD\.\n$/)]);
});

test("a run takes its symbols and benchmark straight from Yahoo", () => {
  const source =
    'import * as c from "credence";\nexport default class extends c.Strategy { portfolio = new c.EqualWeight(); }';
  const flags =
    "--data yahoo --symbols A,B --benchmark SPY --from 2020-01-07 --to 2020-01-14 --no-baselines --json";
  const { stdout } = credence(["run", "mine.ts", ...flags.split(" ")], {
    env,
    cwd: folderWith({ "mine.ts": source }),
  });
  expect(JSON.parse(stdout)).toMatchObject({
    portfolios: [{ name: "strategy", effectiveAssets: 2 }],
    benchmark: { name: "SPY" },
  });
});
