import { expect, test } from "vitest";
import { marketFromArrays } from "../../src/index.js";
import { History } from "../../src/market/history.js";
import { portfolioReturns } from "../../src/market/market-returns.js";

test("a delisted symbol's returns stay on their own days, and a new one counts from its listing", () => {
  const market = marketFromArrays({
    GONE: [100, 110, 132, NaN, NaN],
    NEW: [NaN, NaN, NaN, 100, 140],
    STILL: [100, 100, 100, 100, 100],
  });
  const returns = portfolioReturns(
    new History(market, 4),
    market.symbols,
    Float64Array.of(0.25, 0.5, 0.25),
    4,
  );
  expect([...returns]).toEqual([0.05, 0.1, 0, 0.2].map((value) => expect.closeTo(value, 12)));
});
