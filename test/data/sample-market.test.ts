import { expect, test } from "vitest";
import { marketFromArrays, sampleMarket } from "../../src/index.js";
import { History } from "../../src/market/history.js";
import { deviation, mean, sampleCovariance } from "../../src/math/statistics.js";

const market = sampleMarket();
const { securities, days } = market;

test("it has splits, dividends, a listing, a delisting and a halt, and follows its seed", () => {
  expect([securities.length, days.length, market.simulated]).toEqual([30, 3024, true]);
  const actions = securities.flatMap((security) => security.actions);
  expect(actions.some(({ split }) => split > 1) && actions.some(({ dividend }) => dividend > 0)).toBe(true);
  const count = (has) => securities.filter(has).length;
  expect([
    count((it) => it.firstIndex > 0),
    count((it) => it.delistedIndex < days.length),
    count((it) => it.barAt),
  ]).toEqual([1, 1, 1]);
  expect(sampleMarket().securities[7].close).toEqual(securities[7].close);
  expect(sampleMarket({ seed: 2 }).securities[7].close).not.toEqual(securities[7].close);
});

test("its returns have fat tails", () => {
  const returns = new History(market, days.length - 1).returns("SIM01", 3000);
  const spread = deviation(returns);
  expect(mean(returns.map((value) => (value / spread) ** 4))).toBeGreaterThan(5);
});

test("its posts carry a weak signal", () => {
  const wide = sampleMarket({ symbols: 200 });
  const [moods, outcomes] = [[], []];
  for (let index = 42; index + 21 < wide.days.length; index += 21) {
    const [now, later] = [new History(wide, index), new History(wide, index + 21)];
    for (const symbol of wide.symbols.slice(0, -3)) {
      moods.push(mean(now.posts(symbol, 42).map(({ score }) => score)));
      outcomes.push(later.trailingReturn(symbol, 21));
    }
  }
  const correlation = sampleCovariance(moods, outcomes) / deviation(moods) / deviation(outcomes);
  expect(correlation).toBeGreaterThan(0.015);
  expect(correlation).toBeLessThan(0.1);
});

test("marketFromArrays names what is wrong", () => {
  expect(() => marketFromArrays({ A: [1, 0] })).toThrow("The close of A on 2020-01-02 is 0.");
  expect(() => marketFromArrays({ A: [1, 1] }, { dates: ["2020-01-02", "2020-01-01"] })).toThrow(
    /must ascend/,
  );
  expect(() => marketFromArrays({ A: { close: [1, 1], dividend: [0, 5] } })).toThrow(/dividend of A/);
});
