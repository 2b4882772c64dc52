import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SentimentAlpha } from "../../../src/index.js";
import { daily, marketWith, sliceAt, times } from "./support.js";

const viewsAt = (bar, posts, options, bars) =>
  new SentimentAlpha(options).update(sliceAt(marketWith(posts, bars), bar));
const neutralPast = daily(0, times(50, 0));

describe("the tilt", () => {
  test("follows the shift from the symbol's own level, at once where posts have scores", () => {
    const [view] = viewsAt(99, { A: [...daily(0, times(10, 0.5)), ...daily(95, [0.1, 0.2, 0.3, 0.4, 0.5])] });
    expect(view.score).toBeCloseTo(Math.tanh(-1), 12);
    expect(view.confidence).toBeCloseTo(0.02 / (0.04 + 0.35 / 25 + 0.25 / 100), 12);
  });

  test("is nothing for a crowd that is always bullish, unless measured from neutral", () => {
    const posts = { A: daily(0, times(300, 0.7)) };
    expect(viewsAt(299, posts)).toEqual([]);
    expect(viewsAt(299, posts, { baselineBars: 0 })[0].score).toBeCloseTo(Math.tanh(3.5), 12);
  });

  test("needs five posts in the 21 bars that end today, and five before them", () => {
    const posts = { A: [...neutralPast, ...daily(100, times(5, 0.5))] };
    expect([103, 104, 120, 121].map((bar) => viewsAt(bar, posts).length)).toEqual([0, 1, 1, 0]);
    expect(viewsAt(104, { A: [...daily(0, times(4, 0)), ...daily(100, times(5, 0.5))] })).toEqual([]);
  });

  test("is less certain with few posts or wide disagreement", () => {
    const [many, few, split] = viewsAt(99, {
      A: [...neutralPast, ...daily(80, times(20, 0.2))],
      B: [...neutralPast, ...daily(80, times(6, 0.2))],
      C: [...neutralPast, ...daily(80, [...times(10, 1), ...times(10, -0.6)])],
    });
    expect(few.score).toBeCloseTo(many.score, 12);
    expect(split.score).toBeCloseTo(many.score, 12);
    expect(Math.max(few.confidence, split.confidence)).toBeLessThan(many.confidence - 0.03);
  });

  test("takes no evidence from retweets, cut short or not, or from repeats with another link", () => {
    const text =
      "The board has approved a far larger buyback than anyone on the street had expected this year";
    const originals = [...neutralPast, ...daily(90, times(5, 0.1)), [95, 0.9, `${text} http://t.co/a`]];
    const copies = [`RT @user: ${text}`, `RT @user: ${text.slice(0, 80)}…`, `${text}\nhttps://t.co/b`];
    const once = viewsAt(99, { A: originals });
    expect(viewsAt(99, { A: [...originals, ...copies.map((copy) => [96, 0.9, copy])] })).toEqual(once);
    expect(viewsAt(99, { A: [...originals, [96, 0.9, `${text}, or so I dreamt`]] })).not.toEqual(once);
  });
});

test.each(["tilt", "study"])("%s views depend on no later post, and not on earlier updates", (recipe) => {
  const post = fc.tuple(
    fc.nat(99),
    fc.double({ min: -1, max: 1, noNaN: true }),
    fc.constantFrom("", "", "up", "RT @user: up", "down"),
  );
  const posts = fc.array(post, { minLength: 60, maxLength: 120 });
  const options = { recipe, windowBars: 10, baselineBars: 30, minPosts: 2 };
  fc.assert(
    fc.property(posts, posts, fc.uniqueArray(fc.nat(79)), (A, B, earlier) => {
      const market = marketWith({ A, B }, 100);
      const alpha = new SentimentAlpha(options);
      for (const bar of earlier.sort((a, b) => a - b)) alpha.update(sliceAt(market, bar));
      const known = (all) => all.filter(([bar]) => bar <= 80);
      expect(alpha.update(sliceAt(market, 80))).toEqual(
        viewsAt(80, { A: known(A), B: known(B) }, options, 100),
      );
    }),
  );
});

test("the study's recipe weights months by their posts, and compares the months that a pair shares", () => {
  const sigmoid = (x) => 1 / (1 + Math.exp(-15 * x));
  const A = [...daily(0, [0.1, 0.2, 0.3]), ...daily(31, [-0.1]), ...daily(60, [0.4])];
  const B = [...daily(0, [0, 0.2]), ...daily(31, [-0.5, -0.3])];
  const views = viewsAt(
    70,
    { A, B, C: A.map(([bar, score]) => [bar, score + bar / 1e4]) },
    { recipe: "study", minPosts: 1 },
  );
  expect(views.map(({ symbol, versus = "" }) => symbol + versus)).toEqual(["A", "B", "C", "AB", "BC"]);
  expect(views[0]).toEqual({
    symbol: "A",
    expectedReturn: expect.closeTo(0.15 * 0.18, 12),
    confidence: expect.closeTo((2 * (3 * sigmoid(0.2) + sigmoid(-0.1) + sigmoid(0.4))) / 5 - 1, 12),
    horizonBars: 252,
  });
  expect(views[3].expectedReturn).toBeCloseTo(0.15 * 0.2, 12);
  expect(views[3].stdev).toBeCloseTo(0.15 * Math.sqrt(0.02), 12);
});

test("with no posts it says so once, and has no views or charts", () => {
  const market = marketWith({ A: [] });
  const alpha = new SentimentAlpha();
  const log = [];
  const views = [10, 40, 70].flatMap((bar) => alpha.update(sliceAt(market, bar, (line) => log.push(line))));
  expect([views, alpha.charts()]).toEqual([[], []]);
  expect(log).toEqual(["sentiment has seen no posts so far, and gives no views until it does."]);
});

test("charts show the means, their distribution and their differences", () => {
  const market = marketWith({ A: daily(0, times(60, 1)), B: daily(0, times(10, -0.25)) });
  const alpha = new SentimentAlpha();
  for (const bar of [20, 59]) alpha.update(sliceAt(market, bar));
  const [lines, histogram, heatMap] = alpha.charts();
  expect(lines.lines).toEqual([
    { name: "A", values: [1, 1] },
    { name: "B", values: [-0.25, null] },
  ]);
  expect([histogram.counts[7], histogram.counts[19]]).toEqual([10, 60]);
  expect(heatMap.values.flat()).toEqual([0, 1.25, -1.25, 0]);
});

test("a misspelt option is refused", () => {
  expect(() => new SentimentAlpha({ window: 5 })).toThrow(/no option "window"/);
});
