import { join } from "node:path";
import { lastValueFrom, take } from "rxjs";
import { expect, test, vi } from "vitest";
import {
  backtest,
  EqualWeight,
  FixedWeights,
  orders,
  paper,
  Signal,
  sampleMarket,
  stream,
} from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { alphaOf, ordersOn, runOn, scripted, strategyWith } from "../support/runs.js";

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

test("no kind of run keeps a memory of the kernels, whether it ends, fails or is cut short", async () => {
  const Weekly = strategyWith({
    portfolio: models[0],
    universe: Signal.close.sma(3).top(4),
    rebalance: "weekly",
  });
  const Failing = strategyWith({
    portfolio: scripted({ [market.symbols[0]]: 1 }, { [market.symbols[0]]: 5 }),
  });
  const runAll = async () => [
    await Promise.all([1, 2, 3, 4, 5, 6].map(() => backtest(Weekly, { market }))),
    await lastValueFrom(stream(Weekly, { market })),
    await lastValueFrom(stream(Weekly, { market }).pipe(take(50))),
    await orders(Weekly, { market, cash: 1000, holdings: { [market.symbols[0]]: 5 } }),
    await paper(Weekly, { market, account: join(folderWith(), "account"), from: market.dates[200] }),
    await expect(backtest(Failing, { market })).rejects.toThrow("leverage"),
  ];
  await runAll();
  const instances = vi.spyOn(WebAssembly, "Instance");
  for (let round = 0; round < 5; round++) await runAll();
  expect(instances).not.toHaveBeenCalled();
  instances.mockRestore();
});
