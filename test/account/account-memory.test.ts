import { expect, test } from "vitest";
import { backtest, EqualWeight, FixedWeights, sampleMarket } from "../../src/index.js";
import { alphaOf, ordersOn, runOn, strategyWith } from "../support/runs.js";

const market = sampleMarket({ symbols: 6, years: 1 });
const read = ({ equity, pnl, roundTrips, ledger }) => ({ equity, pnl, roundTrips, ledger });
const run = (portfolio, alphas = []) =>
  backtest(strategyWith({ portfolio, alphas, rebalance: "weekly" }), { market });
const models = [new EqualWeight(), new FixedWeights({ [market.symbols[0]]: -0.5 })];

test("a result and its account read the same after other runs", async () => {
  const expected = read(await run(models[0]));
  let kept = null;
  const result = await run({
    keepsHalted: true,
    targets(context) {
      kept = context.account;
      return models[0].targets(context);
    },
  });
  const list = () => kept.symbols.map((symbol) => [symbol, kept.quantity(symbol), kept.entryPrice(symbol)]);
  const holdings = list();
  await run(models[1]);
  expect(read(result)).toEqual(expected);
  expect(holdings.length).toBeGreaterThan(3);
  expect(list()).toEqual(holdings);
});

test("runs that take turns keep their accounts apart", async () => {
  const alone = [read(await run(models[0])), read(await run(models[1]))];
  const together = await Promise.all(models.map((model) => run(model, [alphaOf(async () => [])])));
  expect(together.map(read)).toEqual(alone);
});

test("more orders than the memory was made for all fill, and the holdings survive", async () => {
  const many = Array.from({ length: 40_000 }, (_, i) => ({
    symbol: `B${i % 400}`,
    quantity: 1,
    at: "close",
  }));
  const onBar = ordersOn({ 0: [{ symbol: "A", quantity: 7 }], 1: many });
  const prices = {
    A: [10, 10, 10, 12],
    ...Object.fromEntries(many.map(({ symbol }) => [symbol, [1, 1, 1, 2]])),
  };
  const { equity, trades } = await runOn(prices, { onBar }, { cash: 50_000 });
  expect(trades).toHaveLength(40_001);
  expect(equity.at(-1)).toBe(50_000 + 14 + 40_000);
});
