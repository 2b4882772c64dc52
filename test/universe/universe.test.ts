import { expect, test } from "vitest";
import { EqualWeight, IndexMembership, LargestByCap, MostTraded } from "../../src/index.js";
import { runOn } from "../support/runs.js";

const prices = {
  A: { close: [10, 10, 10], volume: [1, 1, 1], marketCap: 100, sector: "Technology" },
  B: { close: [10, 30, 30], volume: [2, 2, 2], marketCap: 50, sector: "Technology" },
  C: { close: [1, 1, 1], volume: [5, 5, 900], marketCap: 900, sector: "Energy" },
};
const run = (universe) => runOn(prices, { universe, portfolio: new EqualWeight(), rebalance: "daily" });
const members = async (universe) =>
  (await run(universe)).targets.map(({ weights }) =>
    [...weights].flatMap(([symbol, weight]) => (weight > 0 ? symbol : [])).join(""),
  );

test("LargestByCap follows the caps within a sector, on its schedule", async () => {
  expect(await members(new LargestByCap({ count: 1, sector: "technology", schedule: "daily" }))).toEqual([
    "A",
    "B",
    "B",
  ]);
  expect(await members(new LargestByCap({ count: 2 }))).toEqual(["AC", "AC", "AC"]);
});

test("a misspelt sector is pointed out once", async () => {
  const { log } = await run(new LargestByCap({ count: 1, sector: "Tech", schedule: "daily" }));
  expect(log.map(({ message }) => message)).toEqual([expect.stringMatching(/in tech.*Energy, Technology/)]);
});

test("MostTraded ranks by value and not by shares", async () => {
  expect(await members(new MostTraded({ count: 1, windowBars: 2, schedule: "daily" }))).toEqual(["B", "C"]);
});

test("IndexMembership includes the start and not the end", async () => {
  const spells = [
    { symbol: "A", end: "2020-01-03" },
    { symbol: "B", start: "2020-01-02" },
    { symbol: "GONE" },
  ];
  expect(await members(new IndexMembership(spells))).toEqual(["A", "AB", "B"]);
});
