import { expect, test } from "vitest";
import { marketFromArrays, sampleMarket } from "../../src/index.js";

test("a series starts at its first value, and carries over gaps", () => {
  const { series, days } = marketFromArrays(
    { A: [1, 2, 3, 4] },
    { series: { X: [Number.NaN, 5, Number.NaN, 6] } },
  );
  expect([[...series[0].days], [...series[0].values]]).toEqual([[...days.subarray(1)], [5, 5, 6]]);
});

test.each([
  [{ A: 100 }, {}, /marketFromArrays: A: options is 100/],
  [{ A: { closes: [1] } }, {}, /A: close is missing/],
  [{ A: { close: [1], dividends: [0] } }, {}, /has no option "dividends"/],
  [{ A: { close: [1], posts: [{ date: "2020-01-01", score: 5 }] } }, {}, /score is 5/],
  [{ A: [1] }, { date: ["2020-01-01"] }, /has no option "date"/],
  [{ A: [1] }, { series: { X: [1, 2] } }, /X has 2 values but there are only 1 dates/],
])("%j with %j is refused", (prices, options, message) => {
  expect(() => marketFromArrays(prices, options)).toThrow(message);
});

test("a sample too large for the memory is refused", () => {
  expect(() => sampleMarket({ symbols: 1e6 })).toThrow(/more than 50 million bars/);
});
