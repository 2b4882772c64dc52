import { expect, test } from "vitest";
import { formatDay } from "../../../src/data/day.js";
import { backtest, EqualWeight, Strategy } from "../../../src/index.js";
import { load } from "../support.js";

const market = (header, rows) =>
  load({
    "A.csv": [`date,${header}`, ...rows.map((row, bar) => `${formatDay(19_723 + bar)},${row}`)].join("\n"),
  });
const FULL = "open,high,low,close";
const calm = "50,51,49,50";

test.each(["", "30", "0.01"])(
  "an order fills at the close of a bar whose open, %j, never traded",
  async (open) => {
    class Hold extends Strategy {
      portfolio = new EqualWeight();
    }
    const data = await market(FULL, [calm, `${open},51,49,50.5`, calm]);
    const { trades } = await backtest(Hold, { market: data, slippageBps: 0 });
    expect(trades.map(({ price }) => price)).toEqual([50.5]);
    expect(data.notes).toEqual(open ? [expect.stringMatching(/line 3.*outside its low and high/)] : []);
  },
);

test.each([
  ["a zero open", FULL, [calm, "0,51,49,50"], /line 3: A has an open of 0/],
  ["a slip in the open and the low", FULL, [calm, "0.01,51,0.01,50"], /line 3: A opens at 0.01/],
  ["a wild open with no range", "open,close", ["50,50", "20,50"], /line 3: A opens at 20/],
  ["unadjusted opens", "open,close", Array(24).fill("55,50"), /only some are adjusted/],
  ["unadjusted opens beside a range", FULL, Array(24).fill("55,51,49,50"), /only some are adjusted/],
  [
    "closes adjusted for a while only",
    FULL,
    [...Array(20).fill("55,56,54,50"), ...Array(80).fill(calm)],
    /only some are adjusted/,
  ],
  ["a slip in a close", "close", [50, 0.01, 50], /line 3: A closes at 0.01 after 50, and then at 50/],
])("%s stops the load", (_, header, rows, message) => expect(market(header, rows)).rejects.toThrow(message));

test.each([
  ["a gap that lasts", "open,close,volume", ["50,50,10", "9,8,900", "8,8,90"], 9],
  ["an open beside a range that only repeats the close", FULL, [calm, "55,50,50,50", calm], 55],
  ["a spike that its range vouches for", FULL, [calm, "150,160,49,50", calm], 150],
])("%s is kept", async (_, header, rows, open) => {
  expect((await market(header, rows)).securities[0].open[1]).toBe(open);
});
