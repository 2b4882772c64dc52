import { buildMarket } from "../../../src/data/build-market.js";
import { DAY_MILLISECONDS, parseDay } from "../../../src/data/day.js";
import { History } from "../../../src/market/history.js";

const FIRST_DAY = parseDay("2020-01-01");

/** A market with a bar every day, from `{ SYMBOL: [[bar, score, text], ...] }`. */
export function marketWith(postsBySymbol, bars = 400) {
  const days = Int32Array.from({ length: bars }, (_, bar) => FIRST_DAY + bar);
  const close = Float64Array.from(days, (day) => 100 + Math.sin(day));
  return buildMarket({
    bars: Object.keys(postsBySymbol).map((symbol) => ({ symbol, days, close })),
    posts: Object.entries(postsBySymbol).map(([symbol, given]) => {
      const posts = given.toSorted((a, b) => a[0] - b[0]);
      return {
        symbol,
        times: Float64Array.from(posts, ([bar]) => days[bar] * DAY_MILLISECONDS),
        knownOn: Int32Array.from(posts, ([bar]) => days[bar]),
        scores: Float64Array.from(posts, ([, score]) => score ?? Number.NaN),
        texts: posts.map(([, , text]) => text ?? ""),
      };
    }),
  });
}

export const sliceAt = (market, bar, log = () => {}) => ({
  date: market.dates[bar],
  symbols: market.symbols,
  history: new History(market, bar),
  seed: 0,
  log,
});

/** One post a bar from `first` on. */
export const daily = (first, scores) => scores.map((score, offset) => [first + offset, score]);
export const times = (count, value) => new Array(count).fill(value);
