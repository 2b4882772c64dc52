import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { backtest, loadMarket, marketFromArrays } from "../../src/index.js";
import { Random } from "../../src/math/random.js";
import BigTechNaiveBayes from "../../strategies/big-tech-naive-bayes.js";
import { projectPath } from "../support/files.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { closesFrom } from "../support/slices.js";

function stock(marketCap, shape, sector = "Information Technology") {
  const random = new Random("big tech");
  const shocks = Array.from({ length: 115 }, () => 0.01 * random.normal());
  return { close: closesFrom(shocks.map(shape)), marketCap, sector };
}
const plain = (shock) => shock;
const market = marketFromArrays({
  NORMAL: stock(400, plain),
  JUMPY: stock(300, (shock, day) => (day === 50 ? 0.1 : shock)),
  SLUGGISH: stock(200, (shock, day, all) => shock + (all[day - 1] ?? 0)),
  SMALL: stock(1, plain),
  BANK: stock(900, plain, "Financials"),
});

test.each([
  [false, ["JUMPY", "NORMAL", "SLUGGISH"]],
  [true, ["NORMAL"]],
])("with the filter %s it trades %j", async (filter, expected) => {
  const { trades } = await backtest(BigTechNaiveBayes, { market, param: { count: 3, filter } });
  expect([...new Set(trades.map(({ symbol }) => symbol))].sort()).toEqual(expected);
});

describeWithData("the replication's table", () => {
  const page = readFileSync(projectPath("docs/replications/naive-bayes.md"), "utf8")
    .replaceAll("−", "-")
    .replace(/ +/g, " ");
  const WINDOWS = [
    ["2015-10-01", "2020-10-13"],
    ["2020-02-19", "2020-03-23"],
    ["2020-03-23", "2020-06-08"],
  ];

  test.each([
    ["strategy", {}],
    ["filtered", { filter: true }],
    ["long only", { longOnly: true }],
  ])("has the %s rows that the runs give", async (name, param) => {
    const market = await loadMarket(dataPath("us-tech"));
    for (const [label, costs] of [
      ["no costs", { feeBps: 0, slippageBps: 0, borrowBps: 0 }],
      ["with costs", {}],
    ]) {
      const cells = [];
      for (const [from, to] of WINDOWS) {
        const { metrics } = await backtest(BigTechNaiveBayes, { market, from, to, param, ...costs });
        const { sharpe, totalReturn } = metrics;
        cells.push(sharpe === null ? "in cash" : `${sharpe.toFixed(2)} (${(100 * totalReturn).toFixed(1)}%)`);
      }
      expect(page).toContain(`| ${name}, ${label} | ${cells.join(" | ")} |`);
    }
  });
});
