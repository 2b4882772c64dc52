// Signals of a known strength, planted in a real market.
import { type AlphaModel, type Market, Random } from "credence";
import { normalQuantile } from "../../src/math/normal.js";
import { clamp, deviation, mean } from "../../src/math/statistics.js";

type Security = Market["securities"][number];

/** For each month, a number for each symbol. */
export type Monthly = readonly Float64Array[];

/** The calendar index of each month's first day. */
export function monthStarts({ dates }: Market): number[] {
  return [...dates.keys()].filter((index) => dates[index].slice(0, 7) !== dates[index - 1]?.slice(0, 7));
}

/** Unit noise, which is correlated with the month before by `persistence`. */
export function drawNoise(market: Market, persistence: number, ...keys: (string | number)[]): Monthly {
  const random = new Random("planted", ...keys);
  let noise = Float64Array.from(market.symbols, () => random.normal());
  return monthStarts(market).map(() => {
    noise = noise.map((value) => persistence * value + Math.sqrt(1 - persistence ** 2) * random.normal());
    return noise;
  });
}

/** The security's latest bar at a calendar index; −1 before its first. */
function barAt(security: Security, index: number): number {
  const offset = index - security.firstIndex;
  if (offset < 0) return -1;
  return (
    security.barAt?.[Math.min(offset, security.barAt.length - 1)] ?? Math.min(offset, security.barCount - 1)
  );
}

const volatilities = new WeakMap<Market, Monthly>();

/** Each symbol's monthly volatility, from the year before each month. It is NaN with less than a quarter's bars. */
function trailingVolatility(market: Market): Monthly {
  const known = volatilities.get(market);
  if (known) return known;
  const measure = (security: Security, index: number): number => {
    const { close, factors } = security;
    const last = barAt(security, index);
    const returns = new Float64Array(Math.max(Math.min(last, 252), 0));
    for (let i = 0, bar = last; i < returns.length; i++, bar--) {
      returns[i] = (close[bar] * factors[bar]) / (close[bar - 1] * factors[bar - 1]) - 1;
    }
    return returns.length < 63 ? Number.NaN : deviation(returns) * Math.sqrt(21);
  };
  const measured = monthStarts(market).map((index) =>
    Float64Array.from(market.securities, (one) => measure(one, index)),
  );
  volatilities.set(market, measured);
  return measured;
}

/** The normal score of each symbol's next month, from open to open, over the mean and in units of its volatility. */
export function futureScores(market: Market): Monthly {
  const starts = monthStarts(market);
  const quantiles = new Map<number, number[]>();
  return trailingVolatility(market).map((volatility, month) => {
    const returns = market.securities.map((security) => {
      const { close, open = close, factors } = security;
      const [from, to] = [month, month + 1].map((k) => barAt(security, (starts[k] ?? Number.NaN) + 1));
      return (open[to] * factors[to]) / (open[from] * factors[from]) - 1;
    });
    const known = [...returns.keys()].filter((id) => Number.isFinite(returns[id] / volatility[id]));
    const average = mean(known.map((id) => returns[id]));
    known.sort((a, b) => (returns[a] - average) / volatility[a] - (returns[b] - average) / volatility[b]);
    const levels =
      quantiles.get(known.length) ?? known.map((_, rank) => normalQuantile((rank + 0.5) / known.length));
    quantiles.set(known.length, levels);
    const scores = new Float64Array(returns.length);
    for (const [rank, id] of known.entries()) scores[id] = levels[rank];
    return scores;
  });
}

/** z = IC × the score of next month's return + noise. */
export function noisyCopy(future: Monthly, noise: Monthly, ic: number): Monthly {
  return noise.map((values, month) => values.map((value, id) => value + ic * future[month][id]));
}

/** The market with IC × 0.75 × monthly volatility × z added to each symbol's next month. */
export function withDrift(market: Market, z: Monthly, ic: number): Market {
  const starts = monthStarts(market);
  const volatility = trailingVolatility(market);
  const securities = market.securities.map((security, id): Security => {
    const growth = new Float64Array(security.barCount).fill(1);
    starts.forEach((start, month) => {
      const [first, last] = [start, starts[month + 1] ?? market.days.length - 1].map((index) =>
        barAt(security, index),
      );
      const daily = (1 + (ic * 0.75 * volatility[month][id] * z[month][id] || 0)) ** (1 / (last - first));
      for (let bar = Math.max(first, 0) + 1; bar <= last; bar++) growth[bar] = growth[bar - 1] * daily;
    });
    const before = (bar: number): number => growth[Math.max(bar - 1, 0)];
    return {
      ...security,
      open: security.open?.map((price, bar) => price * before(bar)),
      close: security.close.map((price, bar) => price * growth[bar]),
      actions: security.actions.map((action) => ({
        ...action,
        dividend: action.dividend * before(action.bar),
      })),
    };
  });
  return { ...market, securities };
}

/** Scores are z ÷ 3, clipped, and then multiplied by `scale`. Past 1 they are given as returns around the prior. */
export function alphaFrom(market: Market, name: string, z: Monthly, scale = 1): AlphaModel {
  const months = new Map(
    monthStarts(market).map((index, month) => [market.dates[index].slice(0, 7), z[month]]),
  );
  const ids = new Map(market.symbols.map((symbol, id) => [symbol, id]));
  return {
    name,
    warmUpBars: scale > 1 ? 253 : 0,
    update({ date, symbols, history }) {
      const values = months.get(date.slice(0, 7)) as Float64Array;
      const scores = symbols.map((symbol) => scale * clamp(values[ids.get(symbol) as number] / 3, -1, 1));
      if (scale <= 1) return symbols.map((symbol, i) => ({ symbol, score: scores[i] }));
      const implied = history.impliedReturns(symbols);
      return symbols.map((symbol, i) => ({
        symbol,
        expectedReturn:
          21 * implied[i] + scores[i] * 0.1 * Math.sqrt(21) * deviation(history.returns(symbol, 252)),
        horizonBars: 21,
      }));
    },
  };
}
