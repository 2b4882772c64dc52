import { History, historyContext } from "../../../src/market/history.js";

/** A history for each day, which share their signals as those of a run do. */
export function historiesOf(market) {
  const context = historyContext(market);
  return Array.from(market.days, (_, index) => new History(market, index, context));
}

export const readDaily = (market, signal, symbol = market.symbols[0]) =>
  historiesOf(market).map((history) => history.read(signal, symbol));

/** The positions at which two lists differ by more than rounding. A null stands for NaN. */
export const listMismatches = (actual, expected, tolerance = 1e-9) =>
  [...actual.keys()].filter((i) =>
    Number.isNaN(expected[i] ?? Number.NaN)
      ? !Number.isNaN(actual[i])
      : !(Math.abs(actual[i] - expected[i]) <= tolerance * Math.max(1, Math.abs(expected[i]))),
  );
