import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildMarket } from "../../../src/data/build-market.js";
import {
  backtest,
  DrawdownLimit,
  EqualWeight,
  FixedWeights,
  loadMarket,
  marketFromArrays,
  orders,
  paper,
  StopLoss,
  sampleMarket,
  TakeProfit,
  TrailingStop,
  writeReport,
} from "../../../src/index.js";
import { pageDataAt } from "../../report/support.js";
import { folderWith, projectPath } from "../../support/files.js";
import { dataPath, describeWithData } from "../../support/needs.js";
import { FREE, strategyWith } from "../../support/runs.js";
import { contentsOf, marketUpTo, newAccount, randomBars } from "./support.js";

const columns = randomBars();
const market = marketFromArrays(columns);
const range = (from, to) => Array.from({ length: to + 1 - from }, (_, i) => from + i);

const stopped = strategyWith(() => ({
  portfolio: new EqualWeight(),
  risk: [
    new TrailingStop({ maxDrawdown: 0.07, cooldownBars: 4 }),
    new StopLoss({ loss: 0.05 }),
    new TakeProfit({ gain: 0.1 }),
  ],
}));

/** It has state of its own, uses every kind of order, and sells short. */
const rules = strategyWith(() => {
  let fills = 0;
  const onBar = ({ slice, account, cancel }) =>
    slice.symbols.flatMap((symbol, i) => {
      const turn = slice.history.tradingDays + 2 * i + fills;
      if (turn % 11 === 0) cancel(symbol);
      if (account.pending(symbol) !== 0 || turn % 3 !== 0) return [];
      const side = account.quantity(symbol) > 0 ? -1 : 1;
      const away = (distance) => account.price(symbol) * (1 + side * distance);
      const terms = [
        { limit: away(-0.01), expiresBars: 3 },
        { trail: 0.03 },
        { at: "close" },
        { stop: away(0.01), limit: away(0.02) },
      ][turn % 4];
      return [
        { symbol, quantity: side * (20 + turn), ...terms, stopLoss: away(-0.06), takeProfit: away(0.08) },
      ];
    });
  return { onBar, onFill: () => fills++, risk: [new DrawdownLimit({ maxDrawdown: 0.05 })] };
});

const halves = strategyWith(() => ({ portfolio: new FixedWeights({ A: 0.5, B: 0.5 }) }));

describe.each([
  ["targets with stops", stopped, { cash: 50_000, contribution: -500, riskFree: 0.03 }],
  ["rules", rules, { cash: 20_000, leverage: 2, fractional: true, contribution: 300 }],
])("%s", (_, strategy, options) => {
  test.each([
    ["a day at a time", range(5, 69)],
    ["in uneven jumps", [5, 6, 14, 29, 31, 32, 55, 69]],
  ])("%s has the ledger of one backtest", async (_, days) => {
    const call = newAccount(strategy, columns);
    let evening = await call(days[0], options);
    for (const day of days.slice(1)) {
      evening = await call(day);
      expect(evening.divergedOn).toBeUndefined();
    }
    const whole = await backtest(strategy, { market, from: market.dates[5], ...options });
    expect(whole.roundTrips.length).toBeGreaterThan(5);
    expect(evening.result.ledger).toEqual(whole.ledger);
    expect(evening.result.equity).toEqual(whole.equity);
    expect(evening.result.metrics.costsPaid).toBeCloseTo(whole.metrics.costsPaid, 8);
    expect(call.read("ledger.csv").trim().split("\n").slice(1)).toEqual(
      whole.ledger.map((entry) => Object.values(entry).join()),
    );
  });
});

test("an alpha's track record is that of a backtest", async () => {
  const sample = sampleMarket({ symbols: 5, years: 2 });
  const update = ({ symbols, history }) =>
    symbols.map((symbol) => ({ symbol, score: Math.tanh(9 * history.trailingReturn(symbol, 5)) }));
  const strategy = strategyWith(() => ({
    alphas: [{ name: "trend", warmUpBars: 6, update }],
    rebalance: "weekly",
  }));
  const options = { market: sample, account: folderWith(), from: sample.dates[420] };
  for (const day of [420, 433, 434]) await paper(strategy, { ...options, to: sample.dates[day] });
  const { result } = await paper(strategy, options);
  expect(result.ledger).toEqual((await backtest(strategy, { market: sample, from: options.from })).ledger);
});

test("it gives tonight's orders, resting ones too, or says why there are none", async () => {
  const strategy = strategyWith(() => ({
    portfolio: new FixedWeights({ A: 1 }),
    risk: [new StopLoss(), new TakeProfit()],
  }));
  const call = newAccount(strategy, { A: [100, 100, 101, 80] }, { cash: 1000, ...FREE });
  expect(await call(0)).toMatchObject({
    orders: [{ symbol: "A", quantity: 10, state: "new" }],
    reason: undefined,
  });
  const stops = [
    { kind: "stop-loss", quantity: -10, stop: 90 },
    { kind: "take-profit", limit: 120 },
  ];
  expect(await call(1)).toMatchObject({ orders: stops, fills: [{ quantity: 10, price: 100 }] });
  expect(await call(2)).toMatchObject({
    orders: [{ state: "resting" }, { state: "resting" }],
    reason: "No rebalance is due (the schedule is monthly), and no risk model changed a holding.",
  });
  expect(await call(3)).toMatchObject({ equity: 800, orders: [], cancelled: [stops[1]] });
});

test("calling it twice, or for an earlier day, changes nothing", async () => {
  const call = newAccount(stopped, columns, { cash: 9000, from: market.dates[3] });
  await call(10);
  const first = await call(25);
  const before = contentsOf(call.folder);
  for (const more of [{}, { to: market.dates[12] }]) {
    expect(await call(25, more)).toMatchObject({
      date: first.date,
      orders: first.orders,
      positions: first.positions,
    });
  }
  expect(contentsOf(call.folder)).toEqual(before);
});

test("calls at once record each day once, and what a kill leaves is repaired", async () => {
  const [call, alone] = [0, 1].map(() => newAccount(stopped, columns, { from: market.dates[0] }));
  await Promise.all([call(9), call(9), call(9)]);
  await Promise.all([call(20), call(40), call(40)]);
  rmSync(join(call.folder, "ledger.csv"));
  writeFileSync(join(call.folder, "records/.half.tmp"), "{");
  await Promise.all([call(40), alone(40)]);
  for (const name of ["ledger.csv", "equity.csv", "orders.csv"])
    expect(call.read(name)).toBe(alone.read(name));
});

test("it opens with holdings, which get their stops", async () => {
  const strategy = strategyWith(() => ({ onBar: () => [], risk: [new StopLoss()] }));
  const call = newAccount(strategy, { A: [100, 110] }, { holdings: { a: 5 } });
  expect(await call(0)).toMatchObject({ equity: 500, cash: 0, orders: [{ quantity: -5, stop: 90 }] });
  const { result } = await call(1);
  expect(result).toMatchObject({ pnl: [{ pnl: 50 }], metrics: { totalReturn: expect.closeTo(0.1, 12) } });
});

describe("the record stands", () => {
  const prices = { A: [10, 10, 10, 10, 10], B: [20, 20, 20, 20, 20] };

  test("when the strategy is edited", async () => {
    const call = newAccount(halves, prices, { cash: 1000, ...FREE, from: "2020-01-01" });
    await call(2);
    const recorded = call.read("ledger.csv");
    const edited = strategyWith(() => ({
      portfolio: new FixedWeights({ A: 1 }),
      rebalance: 3,
      risk: [new StopLoss()],
    }));
    const evening = await call(3, {}, edited);
    expect(call.read("ledger.csv")).toBe(recorded);
    expect(evening).toMatchObject({
      divergedOn: "2020-01-01",
      orders: [{ symbol: "B", quantity: -25 }, { symbol: "A", quantity: 50 }, { stop: 9 }, { stop: 18 }],
    });
  });

  test("when the data is revised", async () => {
    const daily = strategyWith(() => ({ portfolio: new EqualWeight(), rebalance: "daily" }));
    const call = newAccount(daily, prices, { cash: 1000, ...FREE, from: "2020-01-01" });
    await call(3);
    const recorded = call.read("ledger.csv");
    const revised = marketFromArrays({
      A: { close: [10, 10, 14, 10, 10], dividend: [0, 0, 0, 1, 0] },
      B: prices.B,
    });
    const { divergedOn, result, notes } = await call(4, { market: revised });
    expect([divergedOn, call.read("ledger.csv"), ...result.equity]).toEqual([
      "2020-01-03",
      recorded,
      ...Array(5).fill(1000),
    ]);
    expect(notes).toContain("The data now has a dividend of A on 2020-01-06, which the record lacks.");
  });

  test.each([
    ["split", 4, { quantity: 150, cash: 0 }],
    ["dividend", 1.01, { quantity: 0, cash: expect.closeTo(50 * (10 - 10 / 1.01), 9) }],
  ])("when a %s only restates the earlier prices", async (type, ratio, entry) => {
    const call = newAccount(halves, prices, { cash: 1000, ...FREE, from: "2020-01-01" });
    await call(2);
    const restated = { ...prices, A: prices.A.map((price) => price / ratio) };
    for (const day of [2, 3, 4]) {
      const evening = await call(day, { market: marketUpTo(restated, day) });
      expect(evening).toMatchObject({ equity: expect.closeTo(1000, 9), divergedOn: undefined });
      expect(evening.result.ledger.slice(3)).toMatchObject(
        day === 2 ? [] : [{ date: "2020-01-06", type, ...entry }],
      );
    }
  });
});

test("days with stale data are said, and not recorded until it comes", async () => {
  const call = newAccount(stopped, columns, { from: market.dates[20] });
  await call(28);
  const bars = marketUpTo(columns, 31).securities.map((own) =>
    own.symbol === "A" ? marketUpTo(columns, 29).securities[0] : own,
  );
  const { warning, stale, date } = await call(31, { market: buildMarket({ bars, late: new Set(["A"]) }) });
  expect([date, stale]).toEqual([market.dates[31], [{ symbol: "A", date: market.dates[29] }]]);
  expect(warning).toMatch(/^Stale data.*end for A on/);
  expect(JSON.parse(call.read("account.json")).date).toBe(market.dates[29]);
  const { result } = await call(69);
  expect(result.ledger).toEqual((await backtest(stopped, { market, from: market.dates[20] })).ledger);
});

test("a period that a holiday ends early is rebalanced a day late", async () => {
  const strategy = strategyWith(() => ({ portfolio: new EqualWeight(), rebalance: "week-end" }));
  const dates = ["2020-04-07", "2020-04-08", "2020-04-09", "2020-04-13", "2020-04-14"];
  const [account, counts] = [folderWith(), []];
  for (let days = 1; days <= 5; days++) {
    const prices = { A: [1, 1, 2, 2, 2].slice(0, days), B: Array(days).fill(1) };
    const evening = await paper(strategy, {
      account,
      market: marketFromArrays(prices, { dates: dates.slice(0, days) }),
    });
    counts.push(evening.divergedOn ?? evening.orders.length);
  }
  expect(counts).toEqual([2, 0, 0, 2, 0]);
});

test("it refuses what would damage or confuse an account", async () => {
  const call = newAccount(halves, columns, { cash: 1000 });
  await call(5);
  await call(9);
  const before = contentsOf(call.folder);
  await expect(call(9, { cash: 5 })).rejects.toThrow("with another --cash");
  await expect(call(9, { from: market.dates[1] })).rejects.toThrow("with another --from");
  await expect(call(9, { currency: "EUR" })).rejects.toThrow("with another --currency");
  await expect(call(7)).rejects.toThrow("Update the data");
  await expect(call(9, { market: marketFromArrays({ A: columns.A }) })).rejects.toThrow(
    "has B, which is not in the data",
  );
  await expect(call(9, { account: folderWith({ "ledger.csv": "mine" }) })).rejects.toThrow(
    "a folder of its own",
  );
  expect(contentsOf(call.folder)).toEqual(before);
  const record = join(call.folder, "records/000001.json");
  for (const [text, message] of [
    ['{"format":2}', "a later version"],
    ['{"format":1}', "is damaged"],
    ["{", "is not whole"],
  ]) {
    writeFileSync(record, text);
    await expect(call(9)).rejects.toThrow(message);
  }
  rmSync(record);
  await expect(call(9)).rejects.toThrow("000001.json is missing");
});

test("an account of format 1 opens, and goes on", async () => {
  const call = newAccount(stopped, columns);
  cpSync(projectPath("test/fixtures/paper-account-1"), call.folder, { recursive: true });
  const { result, divergedOn } = await call(69);
  expect(divergedOn).toBeUndefined();
  expect(result.ledger).toEqual(
    (await backtest(stopped, { market, from: market.dates[25], cash: 9000 })).ledger,
  );
});

test("the report shows the live record beside the backtest's range", async () => {
  const sample = sampleMarket({ symbols: 4, years: 2 });
  const strategy = strategyWith(() => ({ portfolio: new EqualWeight() }));
  const options = { market: sample, account: folderWith(), from: sample.dates[400], expectation: true };
  const first = await paper(strategy, { ...options, to: options.from });
  expect(pageDataAt(writeReport(folderWith(), first)).sections[0].title).toBe("Tonight");
  const evening = await paper(strategy, options);
  const { volatility } = (await backtest(strategy, { market: sample, to: options.from })).metrics;
  const [low, , , , high] = evening.expectation.percentiles.map((values) => values[21]);
  expect((high - low) / (2 * 1.645 * volatility * Math.sqrt(21 / 252))).toBeCloseTo(1, 0);
  const { blocks } = pageDataAt(writeReport(folderWith(), evening)).sections[1];
  expect(blocks[1].series.map(({ name }) => name)).toEqual([
    "Tested",
    "95th percentile",
    "50th percentile",
    "5th percentile",
  ]);
});

test("orders gives a rule's orders with their terms, and the stops of the new holdings", async () => {
  const onBar = () => [
    { symbol: "A", quantity: 2 },
    { symbol: "B", quantity: 1, limit: 15, expiresBars: 1 },
  ];
  const strategy = strategyWith(() => ({ onBar, risk: [new StopLoss()] }));
  const plan = await orders(strategy, {
    market: marketFromArrays({ A: [10, 10], B: [20, 20] }),
    holdings: { A: 3 },
    cash: 100,
    ...FREE,
  });
  expect(plan.orders).toMatchObject([
    { symbol: "A", quantity: 2 },
    { symbol: "A", quantity: -5, stop: 9 },
    { symbol: "B", limit: 15, expiresBars: 1 },
  ]);
});

describeWithData("on real prices", () => {
  test("a year with stops and a split, in uneven jumps, has the ledger of one backtest", async () => {
    const real = await loadMarket(dataPath("lean"), { symbols: ["AAPL", "IBM", "SPY"] });
    const options = { market: real, from: "2020-01-02" };
    const [account, first] = [folderWith(), real.dates.indexOf(options.from)];
    for (const day of [0, 1, 40, 47, 48, 166, 167, 168])
      await paper(stopped, { ...options, account, to: real.dates[first + day] });
    const { result } = await paper(stopped, { ...options, account, to: "2020-12-31" });
    expect(result.ledger).toEqual((await backtest(stopped, { ...options, to: "2020-12-31" })).ledger);
  });
});
