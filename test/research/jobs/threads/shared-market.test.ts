import { expect, test } from "vitest";
import { marketHash } from "../../../../src/data/market-hash.js";
import { marketFromArrays, sampleMarket } from "../../../../src/index.js";
import { sharedMarket } from "../../../../src/research/jobs/threads/shared-market.js";

test("a thread's clone of the shared market is the same market, in the same memory", () => {
  const market = sampleMarket({ symbols: 6, years: 0.5 });
  const shared = sharedMarket(market);
  const clone = structuredClone(shared);
  expect(clone).toEqual(market);
  expect(marketHash(clone)).toBe(marketHash(market));
  shared.securities[2].close[0] = 7;
  expect(clone.securities[2].close[0]).toBe(7);
});

test("the hash follows prices and symbols, but not where they were read from", () => {
  const market = marketFromArrays({ A: [1, 2, 3] });
  const others = [{ A: [1, 2, 3.0000001] }, { B: [1, 2, 3] }].map((prices) => marketFromArrays(prices));
  expect(new Set([market, ...others].map(marketHash)).size).toBe(3);
  expect(marketHash({ ...market, folder: "elsewhere", notes: ["elsewhere/A.csv has a gap"] })).toBe(
    marketHash(market),
  );
});
