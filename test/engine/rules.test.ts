import { expect, test } from "vitest";
import {
  backtest,
  compare,
  EqualWeight,
  FixedWeights,
  marketFromArrays,
  Signal,
  Strategy,
  sampleMarket,
} from "../../src/index.js";
import { barsOf, fillsOf, ordersOn, runOn, strategyWith } from "../support/runs.js";

const FLAT = [100, 100, 100, 100];

test("onBar sees its orders, entry price and bars held, after onFill has heard of the fills", async () => {
  const seen = [];
  const place = ordersOn({
    0: [{ symbol: "A", quantity: 10, stopLoss: 50 }],
    1: [{ symbol: "A", quantity: 30 }],
    2: [{ symbol: "A", quantity: -20 }],
  });
  const onBar = ({ account }) => {
    seen.push([
      account.entryPrice("A"),
      account.barsHeld("A"),
      account.pending("A"),
      ...account.orders.map(({ kind }) => kind),
    ]);
    return place();
  };
  const onFill = ({ quantity, kind, orderId }) => seen.push(`${kind} ${orderId}: ${quantity}`);
  await runOn({ A: { close: [100, 100, 120, 130, 65], split: [1, 1, 1, 1, 2] } }, { onBar, onFill });
  expect(seen).toEqual([
    [Number.NaN, 0, 0],
    "market 1: 10",
    [100, 0, 0, "stop-loss"],
    "market 3: 30",
    [115, 1, 0, "stop-loss"],
    "market 4: -20",
    [115, 2, 0, "stop-loss"],
    [57.5, 3, 0, "stop-loss"],
  ]);
});

test("orders that onFill returns are placed", async () => {
  const onFill = ({ symbol, quantity, price }) =>
    quantity > 0 ? [{ symbol, quantity: -quantity, limit: price + 5 }] : [];
  const stages = { onBar: ordersOn({ 0: [{ symbol: "A", quantity: 1 }] }), onFill };
  const result = await runOn({ A: barsOf(FLAT, FLAT, [100, 110, 100, 100]) }, stages);
  expect(fillsOf(result)).toEqual([
    ["A", 1, 100],
    ["A", -1, 105],
  ]);
});

test.each([
  ["an order", ({ orders }) => [orders[0]], [2, 3]],
  ["an id", ({ orders }) => [orders[1].id], [1, 3]],
  ["a symbol", () => ["A"], [3]],
  ["nothing", () => [], []],
])("cancel takes %s", async (_, choose, filled) => {
  const place = ordersOn({ 0: ["A", "A", "B"].map((symbol, i) => ({ symbol, quantity: i + 1, limit: 90 })) });
  const onBar = ({ account, cancel }) => {
    if (account.orders.length === 3) cancel(...choose(account));
    return place();
  };
  const { trades } = await runOn({ A: [100, 100, 80], B: [100, 100, 80] }, { onBar });
  expect(trades.map(({ quantity }) => quantity)).toEqual(filled);
});

test("mistakes in rules are named", async () => {
  const prices = { A: [1, 1] };
  await expect(runOn(prices, { onBar: () => {} })).rejects.toThrow(
    "onBar() did not return an array of orders",
  );
  await expect(runOn(prices, { onBar: ({ cancel }) => cancel(undefined) })).rejects.toThrow(
    "cancel() was given undefined",
  );
  class Misspelt extends Strategy {
    onBars() {}
  }
  await expect(backtest(Misspelt, { market: marketFromArrays(prices) })).rejects.toThrow(
    '"onBars" and not "onBar"',
  );
});

test("the baselines of rules are monthly and plain, and a strategy can add its own", async () => {
  const market = sampleMarket({ symbols: 5, years: 2 });
  const baselines = { first: new FixedWeights({ SIM01: 1 }) };
  const rules = { onBar: () => [], rebalance: "daily", execution: { orders: () => [] }, baselines };
  const { portfolios } = await compare(strategyWith(rules), { market });
  const plain = await compare(strategyWith({ portfolio: new EqualWeight() }), { market });
  expect(portfolios.map(({ name }) => name)).toEqual([
    "Tested",
    "equal-weight",
    "market-cap",
    "markowitz",
    "first",
  ]);
  expect(portfolios[0]).toMatchObject({ trades: [], targets: [] });
  expect(portfolios[1].trades).toEqual(plain.portfolios[0].trades);
  expect(portfolios[4].pnl.map(({ symbol }) => symbol)).toEqual(["SIM01"]);
});

test("a screen lists only members that are not halted", async () => {
  const seen = [];
  const onBar = ({ slice }) => {
    seen.push(slice.history.screen(Signal.close.above(1)).join(""));
    return [];
  };
  await runOn({ A: [2, 1, 2], B: [2, Number.NaN, 2], C: [2, 2, 2] }, { onBar, universe: ["A", "B"] });
  expect(seen).toEqual(["AB", "", "AB"]);
});
