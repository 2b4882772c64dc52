import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, DrawdownLimit, FixedWeights, sampleMarket } from "../../src/index.js";
import { readCashFlows } from "../../src/research/read-cash-flows.js";
import { folderWith } from "../support/files.js";
import { FREE, fillsOf, runOn, strategyWith } from "../support/runs.js";

const allIn = { portfolio: new FixedWeights({ A: 1 }), rebalance: "daily" };

test("returns are time-weighted, and the money-weighted return is the saver's", async () => {
  const contribution = [{ date: "2020-01-03", amount: 20_000 }];
  const options = { contribution, fractional: true, barsPerYear: 2 };
  const { equity, unitValue, metrics, ledger } = await runOn(
    { A: [100, 100, 200, 200, 100] },
    allIn,
    options,
  );
  expect([...equity]).toEqual([10_000, 10_000, 40_000, 40_000, 20_000]);
  expect([...unitValue]).toEqual([10_000, 10_000, 20_000, 20_000, 10_000]);
  expect(metrics).toMatchObject({ totalReturn: 0, maxDrawdown: -0.5 });
  // 10,000 g² + 20,000 g = 20,000.
  expect(metrics.moneyWeightedReturn).toBeCloseTo(Math.sqrt(3) - 2, 12);
  expect(ledger.filter(({ type }) => type === "deposit").map(({ cash }) => cash)).toEqual([10_000, 20_000]);
});

test.each([500, -500])(
  "%d a month reaches the baselines too, and hardly moves a return",
  async (contribution) => {
    const options = {
      market: sampleMarket({ symbols: 5, years: 2 }),
      cash: 50_000,
      fractional: true,
      ...FREE,
    };
    const strategy = strategyWith({ portfolio: new FixedWeights({ SIM01: 1 }) });
    const [plain, saved] = await Promise.all([
      compare(strategy, options),
      compare(strategy, { ...options, contribution }),
    ]);
    const months = new Set(saved.dates.map((date) => date.slice(0, 7))).size;
    saved.portfolios.forEach(({ deposits, metrics, cash }, i) => {
      expect([...deposits].filter(Boolean)).toEqual(Array(months - 1).fill(contribution));
      expect(metrics.sharpe).toBeCloseTo(plain.portfolios[i].metrics.sharpe, 1);
      expect(Math.min(...cash)).toBeGreaterThan(-1e-6);
      expect(plain.portfolios[i].metrics.moneyWeightedReturn).toBeCloseTo(
        plain.portfolios[i].metrics.cagr,
        12,
      );
    });
  },
);

test("a withdrawal sells what it needs, is no drawdown, and ends the run when it takes everything", async () => {
  const contribution = [
    { date: "2020-01-04", amount: -4950 },
    { date: "2020-01-08", amount: -1e6 },
    { date: "2030-01-01", amount: 1 },
  ];
  const stages = { ...allIn, rebalance: 100, risk: [new DrawdownLimit()] };
  const result = await runOn({ A: Array(8).fill(100) }, stages, { contribution });
  expect(fillsOf(result)).toEqual([
    ["A", 100, 100],
    ["A", -50, 100],
    ["A", -50, 100],
  ]);
  expect([...result.deposits]).toEqual([0, 0, 0, -4950, 0, -5050]);
  expect(result.metrics).toMatchObject({ totalReturn: 0, maxDrawdown: 0 });
  expect(result.notes).toEqual([
    "1 of the 3 contributions are dated outside the run, and were not paid.",
    "Withdrawals emptied the account on 2020-01-08, which ended the run.",
  ]);
});

test("a file of cash flows is read like any table", async () => {
  const folder = folderWith({
    "a.csv": "My savings\nDate;Amount\n31.01.2020;1.000,50\n\n28.02.2020;-20\n",
    "b.csv": "date,amount\n2020-01-02,\n",
  });
  expect(await readCashFlows(join(folder, "a.csv"))).toEqual([
    { date: "2020-01-31", amount: 1000.5 },
    { date: "2020-02-28", amount: -20 },
  ]);
  await expect(readCashFlows(join(folder, "b.csv"))).rejects.toThrow("needs a date and an amount");
});
