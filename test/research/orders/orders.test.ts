import { join } from "node:path";
import { expect, test } from "vitest";
import {
  BlackLitterman,
  backtest,
  DrawdownLimit,
  FixedWeights,
  loadMarket,
  marketFromArrays,
  orders,
  readHoldings,
  sampleMarket,
} from "../../../src/index.js";
import { folderWith } from "../../support/files.js";
import { FREE, strategyWith } from "../../support/runs.js";
import { Momentum, randomCloses } from "../../support/searches.js";

const market = marketFromArrays({ A: [9, 11, 10], B: [21, 19, 20], C: [50, 51, 50], GONE: [5] });
const halves = strategyWith(() => ({ portfolio: new FixedWeights({ A: 0.5, B: 0.5 }) }));
const quantities = (plan) => plan.orders.map(({ symbol, quantity }) => [symbol, quantity]);

test("takes the real holdings to the targets at the latest close, off schedule, sales first", async () => {
  const plan = await orders(halves, { market, holdings: { a: 100, C: 40 }, cash: 7000, ...FREE });
  expect(plan).toMatchObject({ date: market.dates[2], equity: 10_000, costs: 0, cashAfter: 0 });
  expect(quantities(plan)).toEqual([
    ["C", -40],
    ["A", 400],
    ["B", 250],
  ]);
  expect(plan.positions[2]).toEqual({ symbol: "C", price: 50, held: 40, weight: 0.2, target: 0 });
});

test("estimates costs, and never spends more than there is", async () => {
  const plan = await orders(halves, { market, cash: 10_000, feeBps: 100, slippageBps: 0 });
  expect(quantities(plan)).toEqual([
    ["A", 495],
    ["B", 247],
  ]);
  expect(plan.costs).toBeCloseTo(98.9, 9);
  expect(plan.cashAfter).toBeCloseTo(11.1, 9);
});

test("a split or dividend on the latest day is not applied to the holdings again", async () => {
  const split = marketFromArrays({
    A: { close: [20, 20, 10], split: [1, 1, 2], dividend: [0, 0, 1] },
    B: [20, 20, 20],
  });
  const plan = await orders(halves, { market: split, holdings: { A: 200 }, cash: 0, ...FREE });
  expect(quantities(plan)).toEqual([
    ["A", -100],
    ["B", 50],
  ]);
});

test("on a rebalance day the targets are the backtest's, and on another the alphas are fresh", async () => {
  const options = { market: marketFromArrays(randomCloses(6, 200)), param: { bars: 3 } };
  const held = (weights) => [...weights].filter(([, weight]) => weight !== 0).sort();
  const targetsOn = async (to) =>
    held(
      (await orders(Momentum, { ...options, to, cash: 500 })).positions.map(({ symbol, target }) => [
        symbol,
        target,
      ]),
    );
  const { date, weights } = (await backtest(Momentum, options)).targets.at(-2);
  expect(await targetsOn(date)).toEqual(held(weights));
  const day = options.market.dates[options.market.dates.indexOf(date) + 9];
  const [fresh] = (await backtest(Momentum, { ...options, from: day })).targets;
  expect(await targetsOn(day)).toEqual(held(fresh.weights));
  expect(held(fresh.weights)).not.toEqual(held(weights));
});

test("a turnover cap counts from the real holdings", async () => {
  const capped = strategyWith(() => ({ portfolio: new BlackLitterman({ maxTurnover: 0.1 }) }));
  const { positions } = await orders(capped, {
    market: sampleMarket({ symbols: 5, years: 1.5 }),
    holdings: { SIM02: 1000 },
    cash: 0,
  });
  expect(positions.find(({ symbol }) => symbol === "SIM02").target).toBeCloseTo(0.9, 6);
});

test("a small account is not taken for a drawdown", async () => {
  const guarded = strategyWith(() => ({
    portfolio: new FixedWeights({ A: 1 }),
    risk: [new DrawdownLimit()],
  }));
  expect(quantities(await orders(guarded, { market, cash: 100, ...FREE }))).toEqual([["A", 10]]);
});

test.each([
  ["file is a day late", "2020-01-06,10,20\n2020-01-07,10,20\n2020-01-08,10,\n", undefined],
  ["market is shut", "2020-01-03,10,20\n2020-01-04,10,\n2020-01-06,10,20\n", "2020-01-04"],
])("a symbol whose %s is ordered at its last close", async (_, rows, to) => {
  const mixed = await loadMarket(folderWith({ "prices.csv": `date,A,B\n${rows}` }));
  const plan = await orders(halves, { market: mixed, to, holdings: { B: 10 }, cash: 0, ...FREE });
  expect(quantities(plan)).toEqual([
    ["B", -5],
    ["A", 10],
  ]);
  expect(plan.notes.join()).toContain("B has no price for");
});

test("a halted holding gets a note and no order", async () => {
  const halted = marketFromArrays({ A: [10, 10, 10], B: [20, 20, 20], H: [5, Number.NaN, 5] });
  const plan = await orders(halves, {
    market: halted,
    to: halted.dates[1],
    holdings: { H: 20 },
    cash: 100,
    ...FREE,
  });
  expect(plan.orders.map(({ symbol }) => symbol)).toEqual(["A", "B"]);
  expect(plan.cashAfter).toBeGreaterThanOrEqual(0);
  expect(plan.notes).toEqual([expect.stringMatching(/^H did not trade/)]);
});

test.each([
  [{ holdings: { Z: 1 }, cash: 1 }, /holdings have Z, which is not in the data/],
  [{ holdings: { GONE: 1 }, cash: 1 }, /GONE, which has no price on/],
  [{ cash: 0 }, /nothing to invest/],
  [{}, /cash is missing/],
])("refuses %j", (options, message) =>
  expect(orders(halves, { market, ...options })).rejects.toThrow(message),
);

const read = (text) => readHoldings(join(folderWith({ "holdings.csv": text }), "holdings.csv"));

test("reads holdings as brokers save them, and adds up lots", async () => {
  const saved = "Positions\r\n\r\nTicker;Name;Shares\r\nA;Aa;1.200,5\r\n;;\r\nB;Bb;-3\r\nA;Aa;10\r\n";
  expect(await read(saved)).toEqual({ A: 1210.5, B: -3 });
  expect(await read("symbol,quantity\n")).toEqual({});
});

test.each([
  ["symbol,weight\nA,0.5", /no column for the quantity/],
  ["symbol,position\nA,50%", /line 2: A has no number of shares/],
  ["symbol,quantity\nA,1\nB,\n", /line 3: B has no number of shares/],
])("refuses the holdings %j", (text, message) => expect(read(text)).rejects.toThrow(message));
