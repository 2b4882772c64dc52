import { append } from "../core/lists.js";
import { newVector, toShares } from "../math/linalg/vector.js";
import { median } from "../math/median.js";
import type { History } from "./history.js";

export const NO_CAPS = "no symbol had a market cap, so equal weights stood in for the market's";
const CAPS_FROM_TRADING = "a symbol with no market cap yet was given one in proportion to its traded value";
const MEDIAN_CAPS = "a symbol with no market cap yet was given the median one";
const ESTIMATED_CAPS = "a market cap was an estimate, from a share count published later";

/** About a quarter. */
const TRADED_BARS = 63;

export interface MarketWeights {
  /** In the order of the symbols. They add up to 1. */
  readonly weights: Float64Array;
  /** What stood in for caps that were not known, and for which symbols. */
  readonly notes: readonly (readonly [text: string, symbols?: readonly string[]])[];
}

/** Weights in proportion to the caps known today. */
export function capWeights(history: History, symbols: readonly string[]): MarketWeights {
  const known = newVector(symbols.length);
  let missing = 0;
  let isEstimate = false;
  for (let i = 0; i < symbols.length; i++) {
    known[i] = history.marketCap(symbols[i]) ?? NaN;
    if (Number.isNaN(known[i])) missing++;
    isEstimate ||= history.isCapEstimated(symbols[i]);
  }
  if (missing === known.length) return { weights: known.fill(1 / known.length), notes: [[NO_CAPS]] };
  const { caps, notes } = missing > 0 ? fillCaps(history, symbols, known) : { caps: known, notes: [] };
  return {
    weights: toShares(caps),
    notes: isEstimate ? [...notes, [ESTIMATED_CAPS]] : notes,
  };
}

/** A missing cap is the symbol's traded value × the others' median ratio of cap to traded value, or else their median cap. */
function fillCaps(
  history: History,
  symbols: readonly string[],
  known: Float64Array,
): { caps: Float64Array; notes: MarketWeights["notes"] } {
  const traded = Float64Array.from(
    symbols,
    (symbol) => history.tradedValue(symbol, TRADED_BARS) / Math.min(history.barCount(symbol), TRADED_BARS),
  );
  const ratio = median(known.map((cap, i) => cap / traded[i]).filter(Number.isFinite));
  const medianCap = median(known.filter(Number.isFinite));
  const filled = new Map<string, string[]>();
  const caps = known.map((cap, i) => {
    if (!Number.isNaN(cap)) return cap;
    const estimate = traded[i] * ratio;
    append(filled, estimate > 0 ? CAPS_FROM_TRADING : MEDIAN_CAPS, symbols[i]);
    return estimate > 0 ? estimate : medianCap;
  });
  return { caps, notes: [...filled] };
}
