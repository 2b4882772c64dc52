import { expect, test } from "vitest";
import { atr, deviation, ema, rsi, sma, zScore } from "../../src/index.js";

test("averages", () => {
  expect([sma([1, 2, 6]), sma([1, 2, 6], 2)]).toEqual([3, 4]);
  expect(ema([3, 6, 9, 10, 4], 3)).toBe(6);
  expect(zScore([9, 1, 2, 3], 3)).toBe(1);
});

test("the deviation is the sample's", () => {
  expect([deviation([9, 1, 3, 5], 3), deviation([0.1, 0.1, 0.1]), deviation([4])]).toEqual([
    2,
    0,
    Number.NaN,
  ]);
});

test("Wilder's smoothing", () => {
  expect(rsi([10, 12, 11, 14], 2)).toBeCloseTo((100 * 2) / 2.25, 12);
  expect(atr({ high: [11, 12, 16, 14], low: [9, 10, 15, 13], close: [10, 11, 15, 13] }, 2)).toBe(2.75);
});

test("a flat window is neutral, and a short one is NaN", () => {
  expect([rsi([5, 5, 5], 2), zScore([0.1, 0.1, 0.1])]).toEqual([50, 0]);
  expect([sma([1], 2), ema([1], 2), rsi([1, 2], 2), zScore([1], 2)]).toEqual(Array(4).fill(Number.NaN));
});

test("an empty window is too short, not an error", () => {
  expect([sma([]), zScore([])]).toEqual([Number.NaN, Number.NaN]);
});
