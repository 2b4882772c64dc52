import { buildMarket } from "../../data/build-market.js";
import type { Day } from "../../data/day.js";
import type { Market } from "../../data/market.js";
import { Random } from "../../math/random.js";

/** The same market up to `lastDay`, with other prices, volumes, dividends, caps, posts, series and fields after it. */
export function withOtherFuture(market: Market, lastDay: Day): Market {
  const random = new Random("other future");
  const wander = (days: Int32Array): ((values: Float64Array) => Float64Array) => {
    let level = 1;
    const levels = Float64Array.from(days, (day) => {
      if (day > lastDay) level *= Math.exp(0.03 * random.normal());
      return level;
    });
    return (values) => values.map((value, i) => value * levels[i]);
  };
  const { securities } = market;
  return buildMarket({
    ...market,
    bars: securities.map((security) => {
      const { open, high, low, close, volume, actions } = security;
      const change = wander(security.days);
      return {
        ...security,
        close: change(close),
        open: open && change(open),
        high: high && change(high),
        low: low && change(low),
        volume: volume && change(volume),
        actions: actions.filter(({ day }) => day <= lastDay),
      };
    }),
    snapshots: securities.flatMap(({ snapshots }) => snapshots.filter(({ day }) => day <= lastDay)),
    posts: securities.flatMap(({ posts }) => {
      if (!posts) return [];
      const isLater = (i: number): boolean => posts.knownOn[i] > lastDay;
      const scores = posts.scores.map((score, i) => (isLater(i) ? -score : score));
      return [
        {
          ...posts,
          scores,
          texts: posts.texts?.map((text, i) => (text && isLater(i) ? `not ${text}` : text)),
        },
      ];
    }),
    fields: market.fields?.map((field) => ({
      ...field,
      rows: field.rows.map((own) => ({
        ...own,
        values: own.values.map((value, i) => (own.knownOn[i] > lastDay ? value * random.normal() : value)),
      })),
    })),
    series: market.series.map((series) => ({ ...series, values: wander(series.knownOn)(series.values) })),
  });
}
