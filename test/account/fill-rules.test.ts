import { describe, expect, test } from "vitest";
import { barsOf, fillsOf, ordersOn, runOn } from "../support/runs.js";

const FLAT = [100, 100, 100, 100];
const HALT = [Number.NaN, Number.NaN, Number.NaN, Number.NaN];

/**
 * Each case is a purchase of 10 shares, ordered at a close of 100, with the bars that follow as open, high, low and close.
 * A fill is its bar, its quantity and its price, and then whether it slips.
 */
const CASES = [
  ["a market order fills at the open", {}, [[103, 110, 90, 95]], [[1, 10, 103, true]]],
  ["or at the close", { at: "close" }, [[103, 110, 90, 95]], [[1, 10, 95, true]]],
  ["a limit that is passed fills at the limit", { limit: 95 }, [[99, 101, 94, 98]], [[1, 10, 95]]],
  [
    "a limit that is only touched does not",
    { limit: 95 },
    [
      [99, 101, 95, 98],
      [95, 96, 95, 96],
    ],
    [],
  ],
  ["a limit fills at an open that gaps through it", { limit: 95 }, [[90, 99, 88, 98]], [[1, 10, 90]]],
  [
    "a limit rests until it is passed",
    { limit: 95 },
    [...Array(70).fill(FLAT), [99, 99, 90, 92]],
    [[71, 10, 95]],
  ],
  ["a limit fills on its last bar", { limit: 95, expiresBars: 2 }, [FLAT, [99, 99, 90, 92]], [[2, 10, 95]]],
  ["and not after", { limit: 95, expiresBars: 2 }, [FLAT, FLAT, [99, 99, 90, 92]], []],
  [
    "a halt is not counted",
    { limit: 95, expiresBars: 2 },
    [FLAT, HALT, HALT, [92, 99, 90, 92]],
    [[4, 10, 92]],
  ],
  ["a stop fires on a touch", { stop: 105 }, [[101, 105, 99, 100]], [[1, 10, 105, true]]],
  ["a stop that is not reached does not", { stop: 105 }, [[101, 104.9, 99, 100]], []],
  [
    "a stop fills at an open that gaps through it",
    { stop: 105 },
    [[109, 110, 99, 100]],
    [[1, 10, 109, true]],
  ],
  ["a stop-limit fills like a stop", { stop: 105, limit: 108 }, [[101, 112, 99, 111]], [[1, 10, 105, true]]],
  ["and at an open within its limit", { stop: 105, limit: 108 }, [[106, 112, 99, 111]], [[1, 10, 106, true]]],
  [
    "past its limit, it rests as a limit",
    { stop: 105, limit: 108 },
    [
      [110, 112, 109, 111],
      [103, 104, 100, 101],
    ],
    [[2, 10, 103]],
  ],
  ["a low before its stop fired does not fill it", { stop: 105, limit: 102 }, [[100, 106, 99, 104]], []],
  ["but a close after does", { stop: 105, limit: 102 }, [[100, 106, 99, 101]], [[1, 10, 102, true, 102]]],
  [
    "a stop-loss fires inside the bar",
    { stopLoss: 95 },
    [FLAT, [99, 99, 95, 98]],
    [
      [1, 10, 100, true],
      [2, -10, 95, true],
    ],
  ],
  [
    "or at an open beyond it",
    { stopLoss: 95 },
    [FLAT, [90, 99, 89, 98]],
    [
      [1, 10, 100, true],
      [2, -10, 90, true],
    ],
  ],
  [
    "a take-profit must be passed",
    { takeProfit: 110 },
    [FLAT, [99, 110, 99, 99], [99, 111, 99, 99]],
    [
      [1, 10, 100, true],
      [3, -10, 110],
    ],
  ],
  [
    "a stop beats a target, and cancels it",
    { stopLoss: 95, takeProfit: 110 },
    [FLAT, [109, 115, 94, 114], [120, 120, 120, 120]],
    [
      [1, 10, 100, true],
      [2, -10, 95, true],
    ],
  ],
  [
    "unless the open is past the target",
    { stopLoss: 95, takeProfit: 110 },
    [FLAT, [112, 115, 90, 91], [80, 80, 80, 80]],
    [
      [1, 10, 100, true],
      [2, -10, 112],
    ],
  ],
  [
    "on the entry's bar the stop can fire",
    { limit: 98, stopLoss: 95 },
    [[100, 101, 94, 99]],
    [
      [1, 10, 98],
      [1, -10, 95, true],
    ],
  ],
  [
    "and the target cannot",
    { takeProfit: 110 },
    [
      [100, 115, 99, 114],
      [108, 109, 107, 108],
    ],
    [[1, 10, 100, true]],
  ],
  [
    "an entry that gaps past its stop leaves at once",
    { stopLoss: 95 },
    [[90, 99, 85, 98]],
    [
      [1, 10, 90, true],
      [1, -10, 90, true],
    ],
  ],
  ["exits wait for their entry", { stop: 110, stopLoss: 95 }, [[100, 101, 90, 99]], []],
];

const PRICES = ["limit", "stop", "stopLoss", "takeProfit"];

describe.each([
  ["buying", 1],
  ["selling", -1],
])("%s", (_, side) => {
  const mirror = (price) => 100 + side * (price - 100);
  const mirrorBar = ([open, high, low, close]) =>
    side > 0 ? [open, high, low, close] : [open, low, high, close].map(mirror);

  async function fill(terms, bars, slippageBps) {
    const prices = Object.entries(terms).map(([name, value]) => [
      name,
      PRICES.includes(name) ? mirror(value) : value,
    ]);
    const order = { symbol: "A", quantity: 10 * side, ...Object.fromEntries(prices) };
    const columns = { A: barsOf(FLAT, ...bars.map(mirrorBar)), B: barsOf(FLAT, ...bars.map(() => FLAT)) };
    const { trades, dates } = await runOn(columns, { onBar: ordersOn({ 0: [order] }) }, { slippageBps });
    return trades.map(({ date, quantity, price }) => [dates.indexOf(date), quantity, price]);
  }

  test.each(CASES)("%s", async (_, terms, bars, fills) => {
    const expected = fills.map(([bar, quantity, price, slips, limit]) => {
      const slipped = limit
        ? mirror(limit)
        : mirror(price) * (1 + (slips ? Math.sign(side * quantity) / 1000 : 0));
      return [bar, side * quantity, expect.closeTo(slipped, 9)];
    });
    expect(await fill(terms, bars, 10)).toEqual(expected);
  });

  test.each([
    ["starts from the close", [[101, 111, 101, 101]], 1, 100],
    [
      "follows the best price, from the next bar",
      [
        [100, 100, 80, 82],
        [83, 95, 82, 90],
      ],
      2,
      80,
    ],
    ["fires on the same bar if the close is beyond it", [[100, 100, 80, 99]], 1, 80],
    [
      "never moves back",
      [
        [100, 100, 80, 82],
        [84, 85, 83, 84],
        [84, 95, 84, 90],
      ],
      3,
      80,
    ],
  ])("a trailing stop %s", async (_, bars, bar, best) => {
    const stop = mirror(best) * (1 + side * 0.1);
    expect(await fill({ trail: 0.1 }, bars, 0)).toEqual([[bar, 10 * side, expect.closeTo(stop, 9)]]);
  });

  test("a trailing stop fills at an open that gaps through it", async () => {
    expect(await fill({ trail: 0.1 }, [[120, 125, 115, 118]], 0)).toEqual([[1, 10 * side, mirror(120)]]);
  });

  test("on closes alone, orders fill on closes, and the result says so", async () => {
    const onBar = ordersOn({
      0: [{ symbol: "A", quantity: 10 * side, limit: mirror(95), stopLoss: mirror(85) }],
    });
    const result = await runOn({ A: [100, 96, 93, 86, 80].map(mirror) }, { onBar });
    expect(fillsOf(result)).toEqual([
      ["A", 10 * side, mirror(93)],
      ["A", -10 * side, mirror(80)],
    ]);
    expect(result.notes).toEqual([expect.stringMatching(/only on closes. The data has only closes for A/)]);
  });
});

test("resting prices and quantities follow a split", async () => {
  const A = { ...barsOf(FLAT, FLAT, [50, 51, 49, 50], [50, 50, 44, 46]), split: [1, 1, 2, 1] };
  const orders = [
    { symbol: "A", quantity: 10, stopLoss: 90 },
    { symbol: "A", quantity: 3, limit: 94 },
  ];
  expect(fillsOf(await runOn({ A }, { onBar: ordersOn({ 0: orders }) }))).toEqual([
    ["A", 10, 100],
    ["A", -20, 45],
    ["A", 6, 47],
  ]);
});

test("a delisting ends a symbol's orders", async () => {
  const counts = [];
  const place = ordersOn({ 0: [{ symbol: "A", quantity: 1, limit: 50 }] });
  const onBar = (context) => {
    counts.push(context.account.orders.length);
    return place();
  };
  await runOn({ A: [100, 100, ...Array(30).fill(Number.NaN)], B: Array(32).fill(1) }, { onBar });
  expect([counts[1], counts.at(-1)]).toEqual([1, 0]);
});

test("exits shrink with the position, and never open another", async () => {
  const onBar = ordersOn({
    0: [{ symbol: "A", quantity: 10, stopLoss: 95, takeProfit: 110 }],
    1: [{ symbol: "A", quantity: -4 }],
  });
  const result = await runOn({ A: barsOf(FLAT, FLAT, [99, 99, 90, 92], [120, 120, 80, 80]) }, { onBar });
  expect(fillsOf(result)).toEqual([
    ["A", 10, 100],
    ["A", -4, 99],
    ["A", -6, 95],
  ]);
});

test("a sale inside the bar does not pay for a purchase inside it", async () => {
  const onBar = ordersOn({
    0: [{ symbol: "A", quantity: 90, takeProfit: 105 }],
    1: [{ symbol: "B", quantity: 90, limit: 95 }],
  });
  const bars = barsOf(FLAT, FLAT, [100, 110, 90, 100]);
  const result = await runOn({ A: bars, B: bars }, { onBar });
  expect(fillsOf(result).slice(1)).toEqual([
    ["A", -90, 105],
    ["B", 10, 95],
  ]);
  expect(result.notes).toEqual([expect.stringContaining("orders were cut")]);
});

test.each([
  [{ limt: 90 }, 'the unknown field "limt". Write "limit"'],
  [{ type: "limit" }, 'the unknown field "type". The fields are'],
  [{ limit: Number.NaN }, "limit is NaN"],
  [{ stop: "90" }, 'stop is "90"'],
  [{ trail: 5 }, "Write 5% as 0.05"],
  [{ trail: 0.1, stop: 110 }, "a trail and a limit or stop"],
  [{ at: "noon" }, 'Write "open" or "close"'],
  [{ at: "close", limit: 90 }, "Only a market order"],
  [{ limit: 90, expiresBars: 0 }, "expiresBars is 0"],
  [{ stopLoss: 0.05 }, "prices, not fractions"],
  [{ stopLoss: 110, takeProfit: 90 }, "the wrong side"],
])("an order with %o is refused, from onBar and from an execution model", async (terms, message) => {
  const orders = () => [{ symbol: "A", quantity: 1, ...terms }];
  await expect(runOn({ A: [100, 100] }, { onBar: orders })).rejects.toThrow(message);
  const stages = { portfolio: { targets: () => new Map() }, execution: { orders } };
  await expect(runOn({ A: [100, 100] }, stages)).rejects.toThrow(message);
});
