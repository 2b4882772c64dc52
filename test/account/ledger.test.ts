import fc from "fast-check";
import { lastValueFrom, toArray } from "rxjs";
import { expect, test } from "vitest";
import { backtest, marketFromArrays, Random, StopLoss, stream } from "../../src/index.js";
import { FREE, runOn, scripted, strategyWith } from "../support/runs.js";

const DAYS = 60;

/** Traded prices with splits, dividends and halts. `LATE` lists late, `GONE` is delisted, and `A` never halts. */
function randomColumns(seed) {
  const random = new Random(seed);
  const columns = {};
  for (const symbol of ["A", "B", "C", "GONE", "LATE"]) {
    const [first, last] = [symbol === "LATE" ? 12 : 0, symbol === "GONE" ? 35 : DAYS - 1];
    const own = { open: [], close: [], split: [], dividend: [] };
    for (let day = 0, price = 50; day < DAYS; day++) {
      const isHalted = symbol !== "A" && day > first && day < last && random.uniform() < 0.15;
      const trades = day >= first && day <= last && !isHalted;
      const acts = trades && day > first;
      const split = acts && random.uniform() < 0.06 ? [2, 1.5, 1 / 3][random.integer(3)] : 1;
      const dividend = acts && random.uniform() < 0.1 ? (0.02 * price) / split : 0;
      const open = (price / split - dividend) * Math.exp(0.01 * random.normal());
      if (trades) price = open * Math.exp(0.02 * random.normal());
      own.open.push(trades ? open : Number.NaN);
      own.close.push(trades ? price : Number.NaN);
      own.split.push(split);
      own.dividend.push(dividend);
    }
    columns[symbol] = own;
  }
  return columns;
}

const latestClose = ({ close }, day) => close.slice(0, day + 1).findLast(Number.isFinite);

/** What the day's entries must be, worked out from the prices and the account of the evening before. */
function expectedEntries(columns, day, before, fills, options) {
  const entries = [];
  const add = (type, symbol, quantity, cash) => entries.push({ type, symbol, quantity, cash });
  const shares = { ...before.shares };
  let short = 0;
  for (const symbol in columns)
    short += shares[symbol] < 0 ? -shares[symbol] * latestClose(columns[symbol], day - 1) : 0;
  add("interest", undefined, 0, (before.cash * options.riskFree) / 252);
  add("borrow", undefined, 0, (-short * options.borrowBps) / 10_000 / 252);
  for (const [symbol, { split, dividend }] of Object.entries(columns)) {
    if (shares[symbol] === 0) continue;
    const exact = shares[symbol] * split[day];
    const kept = options.fractional ? exact : Math.trunc(exact + Math.sign(exact) * 1e-7);
    add(
      "split",
      symbol,
      kept - shares[symbol],
      ((exact - kept) * latestClose(columns[symbol], day - 1)) / split[day],
    );
    add("dividend", symbol, 0, kept * dividend[day]);
    shares[symbol] = kept;
  }
  for (const { symbol, quantity } of fills) {
    const price = columns[symbol].open[day] * (1 + (Math.sign(quantity) * options.slippageBps) / 10_000);
    const value = Math.abs(quantity) * price;
    const fee = (value * options.feeBps) / 10_000 + Math.abs(quantity) * options.feePerShare;
    add("fill", symbol, quantity, -quantity * price);
    add("fee", symbol, 0, -Math.min(Math.max(fee, options.minimumFee), value));
  }
  if (day === 36) add("delisting", "GONE", -shares.GONE, shares.GONE * latestClose(columns.GONE, day));
  return entries;
}

const isMaterial = ({ quantity, cash }) => Math.abs(quantity) + Math.abs(cash) > 1e-7;
const near = (value) => expect.closeTo(value, 5);

test("the events rebuild the account on every day, and each has the right amount", async () => {
  const conditions = fc.record({
    feeBps: fc.integer({ min: 0, max: 200 }),
    slippageBps: fc.integer({ min: 0, max: 200 }),
    minimumFee: fc.constantFrom(0, 1, 50),
    feePerShare: fc.constantFrom(0, 0.01),
    borrowBps: fc.constantFrom(0, 300),
    riskFree: fc.constantFrom(0, 0.05),
    cash: fc.constantFrom(9000, 1e6),
    fractional: fc.boolean(),
  });
  const seen = new Set();
  const check = async (seed, options, rebalance, shorts) => {
    const columns = randomColumns(seed);
    const random = new Random(seed, "targets");
    const targets = ({ slice }) =>
      new Map(
        slice.symbols.map((symbol) => [
          symbol,
          0.2 * random.uniform() * (shorts && random.integer(2) ? -1 : 1),
        ]),
      );
    const accounts = [];
    const adjust = ({ account }) => {
      const shares = Object.fromEntries(
        Object.keys(columns).map((symbol) => [symbol, account.quantity(symbol)]),
      );
      accounts.push({ cash: account.cash, shares });
      return new Map();
    };
    const strategy = strategyWith({ portfolio: { targets }, risk: [{ adjust }], rebalance });
    const result = await backtest(strategy, { market: marketFromArrays(columns), ...options });

    const rebuilt = { cash: 0, shares: { A: 0, B: 0, C: 0, GONE: 0, LATE: 0 } };
    accounts.forEach((account, day) => {
      const entries = result.ledger.filter(({ date }) => date === result.dates[day]);
      const fills = entries.filter(({ type }) => type === "fill");
      const expected =
        day === 0
          ? [{ type: "deposit", symbol: undefined, quantity: 0, cash: options.cash }]
          : expectedEntries(columns, day, accounts[day - 1], fills, options);
      expect(entries.filter(isMaterial)).toMatchObject(
        expected
          .filter(isMaterial)
          .map((entry) => ({ ...entry, quantity: near(entry.quantity), cash: near(entry.cash) })),
      );
      for (const { type, symbol, quantity, cash } of entries) {
        seen.add(type);
        rebuilt.cash += cash;
        if (symbol) rebuilt.shares[symbol] += quantity;
      }
      let equity = rebuilt.cash;
      for (const symbol in columns) {
        expect(rebuilt.shares[symbol]).toBeCloseTo(account.shares[symbol], 6);
        equity += rebuilt.shares[symbol] * (latestClose(columns[symbol], day) ?? 0);
      }
      expect([result.cash[day], result.equity[day]]).toEqual([near(rebuilt.cash), near(equity)]);
      if (!shorts) expect(result.cash[day]).toBeGreaterThanOrEqual(0);
    });
    expect(Object.values(result.metrics).filter(Number.isNaN)).toEqual([]);
  };
  await fc.assert(
    fc.asyncProperty(fc.nat(), conditions, fc.integer({ min: 1, max: 15 }), fc.boolean(), check),
    {
      numRuns: 80,
    },
  );
  expect([...seen].sort()).toEqual([
    "borrow",
    "delisting",
    "deposit",
    "dividend",
    "fee",
    "fill",
    "interest",
    "split",
  ]);
});

/** An order of any kind, for up to half the equity. */
function randomOrder(random, symbol, account) {
  const side = random.integer(2) ? 1 : -1;
  const away = (distance) => account.price(symbol) * (1 + side * distance * (0.2 + random.uniform()));
  const entry = [
    {},
    { at: "close" },
    { limit: away(-0.02) },
    { stop: away(0.02) },
    { stop: away(0.01), limit: away(0.02) },
    { trail: 0.03 },
  ][random.integer(6)];
  return {
    symbol,
    quantity: (side * random.uniform() * account.equity) / 2 / account.price(symbol),
    ...entry,
    ...(random.integer(2) ? { stopLoss: away(-0.05), takeProfit: away(0.05) } : {}),
    expiresBars: [undefined, 1, 4][random.integer(3)],
  };
}

test("with resting orders, leverage and cash flows, the ledger and the profits still add up", async () => {
  const conditions = fc.record({
    slippageBps: fc.constantFrom(0, 30),
    minimumFee: fc.constantFrom(0, 5),
    riskFree: fc.constantFrom(0, 0.05),
    leverage: fc.constantFrom(undefined, 1, 3),
    maintenance: fc.constantFrom(0.25, 0.6),
    contribution: fc.constantFrom(0, 3000, -9000),
    fractional: fc.boolean(),
  });
  const kinds = new Set();
  const notes = [];
  const check = async (seed, options, hasStop) => {
    const columns = randomColumns(seed);
    for (const own of Object.values(columns)) {
      own.high = own.open.map((open, day) => 1.01 * Math.max(open, own.close[day]));
      own.low = own.open.map((open, day) => 0.99 * Math.min(open, own.close[day]));
    }
    const random = new Random(seed, "orders");
    const rebuilt = { A: 0, B: 0, C: 0, GONE: 0, LATE: 0 };
    const onBar = ({ slice, account, cancel }) => {
      for (const order of account.orders) {
        if (!["stop-loss", "take-profit"].includes(order.kind)) continue;
        const share = -order.quantity / account.quantity(order.symbol);
        expect(share > 0 && share < 1 + 1e-12).toBe(true);
      }
      if (random.uniform() < 0.1) cancel("A");
      return slice.symbols
        .filter(() => random.uniform() < 0.25)
        .map((symbol) => randomOrder(random, symbol, account));
    };
    const onFill = ({ kind }) => kinds.add(kind);
    const strategy = strategyWith({
      onBar,
      onFill,
      risk: hasStop ? [new StopLoss({ loss: 0.04, cooldownBars: 2 })] : [],
    });
    const result = await backtest(strategy, { market: marketFromArrays(columns), cash: 50_000, ...options });
    notes.push(...result.notes);

    let cash = 0;
    result.dates.forEach((date, day) => {
      for (const entry of result.ledger.filter((entry) => entry.date === date)) {
        cash += entry.cash;
        if (entry.symbol) rebuilt[entry.symbol] += entry.quantity;
        if (entry.type !== "fill") continue;
        const { low, high } = columns[entry.symbol];
        expect(entry.price >= low[day] * 0.9969 && entry.price <= high[day] * 1.0031).toBe(true);
      }
      const value = (symbol) => rebuilt[symbol] * (latestClose(columns[symbol], day) ?? 0);
      const equity = Object.keys(rebuilt).reduce((total, symbol) => total + value(symbol), cash);
      expect([result.cash[day], result.equity[day]]).toEqual([near(cash), near(equity)]);
      const weights = result.positions.find((held) => held.date === date)?.weights;
      for (const symbol in weights ? rebuilt : {})
        expect(weights.get(symbol) ?? 0).toEqual(near(value(symbol) / equity));
      if (day > 0)
        expect(result.unitValue[day] / result.unitValue[day - 1]).toEqual(
          near((equity - result.deposits[day]) / result.equity[day - 1]),
        );
    });
    const total = (values) => values.reduce((a, b) => a + b, 0);
    const paid = (type) =>
      total(result.ledger.filter((entry) => entry.type === type).map((entry) => entry.cash));
    const part = (name) => total(result.pnl.map((row) => row[name]));
    expect(part("pnl") + result.interest + paid("deposit")).toEqual(near(result.equity.at(-1)));
    expect([part("dividends"), part("fees"), part("borrowing"), result.interest]).toEqual(
      ["dividend", "fee", "borrow", "interest"].map((type) => near(paid(type))),
    );
    expect(-part("fees") - part("slippage") - part("borrowing")).toEqual(near(result.metrics.costsPaid));
  };
  await fc.assert(fc.asyncProperty(fc.nat(), conditions, fc.boolean(), check), { numRuns: 40 });
  expect(kinds.size).toBe(7);
  expect(notes.join()).toContain("margin call");
});

test("purchases that are cut for minimum fees and impact never overdraw the cash", async () => {
  const conditions = fc.record({
    minimumFee: fc.constantFrom(0, 1, 500),
    impact: fc.constantFrom(0, 1),
    cash: fc.constantFrom(900, 1e5, 1e9),
    fractional: fc.boolean(),
  });
  const check = async (seed, options) => {
    const withVolume = Object.entries(randomColumns(seed)).map(([symbol, own]) => [
      symbol,
      { ...own, volume: own.close.map(() => 1e5) },
    ]);
    const portfolio = scripted({ A: 0.7, B: 0.3 }, { B: 0.2, C: 0.8 }, { A: 1 });
    const { cash } = await runOn(
      Object.fromEntries(withVolume),
      { portfolio, rebalance: 10 },
      { feeBps: 30, ...options },
    );
    expect(Math.min(...cash)).toBeGreaterThanOrEqual(0);
  };
  await fc.assert(fc.asyncProperty(fc.nat(), conditions, check), { numRuns: 60 });
});

test("the stream gives the ledger's entries, and each order from its placing to its end", async () => {
  const market = marketFromArrays({ A: [100, Number.NaN, 100, 100], B: [10, 10, 10, 20] });
  const script = () => ({
    portfolio: scripted({ A: 0.2 }, { A: 0.5 }, { A: 0.5, B: 0.5 }),
    rebalance: "daily",
  });
  const events = await lastValueFrom(
    stream(strategyWith(script), { market, cash: 10_000, ...FREE }).pipe(toArray()),
  );
  const orders = events.filter(({ type }) => type === "order");
  expect(
    orders.slice(0, 6).map(({ date, id, symbol, quantity, status }) => [date, id, symbol, quantity, status]),
  ).toEqual([
    ["2020-01-01", 1, "A", 20, "open"],
    ["2020-01-02", 1, "A", 20, "replaced"],
    ["2020-01-02", 2, "A", 50, "open"],
    ["2020-01-03", 2, "A", 50, "filled"],
    ["2020-01-03", 3, "B", 500, "open"],
    ["2020-01-06", 3, "B", 500, "partly-filled"],
  ]);
  const entries = events.filter(({ type }) => type === "ledger").map(({ entry }) => entry);
  expect(entries).toEqual(events.at(-1).result.ledger);
  expect(entries.map(({ type, quantity, cash }) => [type, quantity, cash])).toEqual([
    ["deposit", 0, 10_000],
    ["fill", 50, -5000],
    ["fill", 250, -5000],
  ]);
});
