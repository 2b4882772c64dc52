import { type Market, marketFromArrays, sampleMarket } from "credence";

/** Seeded, adjusted prices with a bar for every symbol on every day, which is all that vectorbt models. */
export function densePrices(symbols: number, years: number): Market {
  const { securities, dates } = sampleMarket({ symbols: symbols + 3, years, seed: 7 });
  const columns = securities.slice(0, symbols).map(({ symbol, factors, volume, ...prices }) => {
    const adjusted = (name: "open" | "high" | "low" | "close"): Float64Array =>
      (prices[name] as Float64Array).map((price, bar) => Number((price * factors[bar]).toPrecision(7)));
    return [
      symbol,
      {
        open: adjusted("open"),
        high: adjusted("high"),
        low: adjusted("low"),
        close: adjusted("close"),
        volume,
      },
    ];
  });
  return marketFromArrays(Object.fromEntries(columns), { dates });
}

/**
 * The same, with each day opening at the close before. Credence sizes an order at the close and most peers at the
 * price of its fill, so only on such prices can their answers agree.
 */
export function gaplessPrices(symbols: number, years: number): Market {
  const { securities, dates } = densePrices(symbols, years);
  const columns = securities.map(({ close, high, low, volume }, id) => {
    const open = close.map((_, bar) => close[Math.max(bar - 1, 0)]);
    const prices = {
      open,
      high: high?.map((price, bar) => Math.max(price, open[bar])),
      low: low?.map((price, bar) => Math.min(price, open[bar])),
      close,
      volume,
    };
    return [`S${String(id).padStart(3, "0")}`, prices];
  });
  return marketFromArrays(Object.fromEntries(columns), { dates });
}

/** One symbol after another. */
export function flatten(
  { securities, days }: Market,
  column: "open" | "high" | "low" | "close" | "volume",
): Float64Array {
  const values = new Float64Array(securities.length * days.length);
  securities.forEach((security, id) => {
    values.set(security[column] as Float64Array, id * days.length);
  });
  return values;
}
