import { InputError } from "../../core/errors.js";
import type { Ohlcv } from "../../market/period-bars.js";
import type { FactorColumn } from "./factors.js";

/** A factor of your own. It is handed no bar after the one that it describes, so it cannot look ahead. */
export interface ForecastFactor {
  readonly name: string;
  /** How many bars `value` is given. */
  readonly windowBars: number;
  /** What a hybrid forecasts of it: its `"mean"` over the horizon, or (the default) its `"last"` value. */
  readonly target?: "mean" | "last";
  /** At the window's last bar: a return or a ratio, never a price. NaN where there is none. */
  value(bars: Ohlcv): number;
}

export function toFactorColumn(factor: ForecastFactor): FactorColumn {
  const { name, windowBars, target = "last" } = factor;
  return {
    name,
    target,
    lookbackBars: windowBars - 1,
    values(bars): Float64Array {
      const valueAt = (bar: number, priceScale = 1): number => {
        const value = factor.value(sliceWindow(bars, bar + 1 - windowBars, bar + 1, priceScale));
        if (typeof value === "number") return value;
        throw new InputError(`The factor "${name}" must give a number, or NaN where it has none.`);
      };
      const values = bars.close.map((_, bar) => (bar + 1 < windowBars ? Number.NaN : valueAt(bar)));
      const last = values.length - 1;
      if (Math.abs(valueAt(last, 2) - values[last]) > 1e-9 * Math.max(1, Math.abs(values[last]))) {
        throw new InputError(
          `The factor "${name}" changes when all prices are doubled. Make it a return or a ratio, for instance by dividing it by the close.`,
        );
      }
      return values;
    },
  };
}

function sliceWindow(bars: Ohlcv, start: number, end: number, priceScale: number): Ohlcv {
  const [open, high, low, close] = [bars.open, bars.high, bars.low, bars.close].map((prices) =>
    prices.subarray(start, end).map((price) => price * priceScale),
  );
  return { open, high, low, close, volume: bars.volume.slice(start, end) };
}
