// Sums over windows. Each step takes the symbols from `start` up to `end` through one bar. A ring is as in `Windows`,
// `today` is the place of that bar's row in it, and `isDue` has the sums added up afresh.
import { Cells } from "../../../math/kernels/cells";
import {
  BETA,
  COMOMENT_CELLS,
  DEVIATION,
  KNOWN,
  ORIGIN_X,
  ORIGIN_Y,
  PEAK_XX,
  PEAK_YY,
  X,
  XX,
  XY,
  Y,
  YY,
} from "./layout";
import { finite } from "./smooth";

/** A running sum is added up afresh when what is left of it is this small beside what has passed through it. */
const CANCELLATION = 1e-5;

/** Turns each value x in one symbol's ring into `scale` × x + `shift`. */
export function restateRing(ring: Cells, symbols: i32, bars: i32, id: i32, scale: f64, shift: f64): void {
  for (let at = id; at < bars * symbols; at += symbols) ring[at] = ring[at] * scale + shift;
}

/**
 * A window's sum, or with a `divisor` of `bars` its mean. `state` has three columns: the sum, which is NaN where it must
 * be added up afresh, how many of the latest values are known while it is, and the length of the latest run of equal values.
 */
export function advanceSum(
  start: i32,
  end: i32,
  today: i32,
  isDue: bool,
  out: Cells,
  input: Cells,
  ring: Cells,
  symbols: i32,
  bars: i32,
  state: Cells,
  divisor: f64,
): void {
  const sums = state;
  const known = state.skip(symbols);
  const repeats = state.skip(2 * symbols);
  const yesterday = (today == 0 ? bars * symbols : today) - symbols;
  const dayBefore = (yesterday == 0 ? bars * symbols : yesterday) - symbols;
  const row = ring.skip(today);
  if (isDue) for (let id = start; id < end; id++) sums[id] = NaN;
  for (let id = start; id < end; id++) {
    const value = input[id];
    const left = row[id];
    const previous = ring[yesterday + id];
    let sum = sums[id] + (value - left);
    row[id] = value;
    if (!(abs(sum) >= CANCELLATION * abs(left))) {
      known[id] = isNaN(value) ? 0 : known[id] + 1;
      if (known[id] >= bars) {
        sum = 0;
        for (let at = id; at < bars * symbols; at += symbols) sum += ring[at];
      }
    }
    sums[id] = sum;
    out[id] = sum / divisor;
    if (value != previous) continue;
    // The mean of equal values is exactly that value, so that a flat price is never above its own mean.
    const twoAgo = bars > 2 ? ring[dayBefore + id] : left;
    repeats[id] = value == twoAgo ? repeats[id] + 1 : 2;
    if (repeats[id] >= bars) out[id] = value * (bars / divisor);
  }
}

/** For a deviation, the second input and ring are the first again. `state` has a row for each symbol. */
export function advanceComoment(
  start: i32,
  end: i32,
  today: i32,
  isDue: bool,
  out: Cells,
  xs: Cells,
  ys: Cells,
  xRing: Cells,
  yRing: Cells,
  symbols: i32,
  bars: i32,
  state: Cells,
  statistic: i32,
): void {
  const isPair = statistic != DEVIATION;
  const xRow = xRing.skip(today);
  const yRow = yRing.skip(today);
  for (let id = start; id < end; id++) {
    const own = state.skip(id * COMOMENT_CELLS);
    const leftX = xRow[id];
    const leftY = yRow[id];
    xRow[id] = xs[id];
    yRow[id] = ys[id];
    own[KNOWN] = isNaN(xs[id] + ys[id]) ? 0 : own[KNOWN] + 1;
    if (own[KNOWN] < bars) {
      out[id] = NaN;
      continue;
    }
    inline.always(include(own, xs[id], ys[id], 1, isPair));
    inline.always(include(own, leftX, leftY, -1, isPair));
    let xx = centre(own[XX], own[X], own[X], bars);
    let yy = isPair ? centre(own[YY], own[Y], own[Y], bars) : 0;
    if (isDue || !(xx >= CANCELLATION * own[PEAK_XX] && yy >= CANCELLATION * own[PEAK_YY])) {
      for (let cell = ORIGIN_X; cell < COMOMENT_CELLS; cell++) own[cell] = 0;
      own[ORIGIN_X] = xs[id];
      own[ORIGIN_Y] = ys[id];
      for (let at = id; at < bars * symbols; at += symbols) include(own, xRing[at], yRing[at], 1, isPair);
      xx = centre(own[XX], own[X], own[X], bars);
      yy = centre(own[YY], own[Y], own[Y], bars);
    }
    if (!isPair) {
      out[id] = sqrt(xx / (bars - 1));
      continue;
    }
    const xy = centre(own[XY], own[X], own[Y], bars);
    out[id] = statistic == BETA ? finite(xy / yy) : min(max(finite(xy / sqrt(xx * yy)), -1), 1);
  }
}

function include(own: Cells, valueX: f64, valueY: f64, sign: f64, isPair: bool): void {
  const x = valueX - own[ORIGIN_X];
  own[X] += sign * x;
  own[XX] += sign * x * x;
  if (own[XX] > own[PEAK_XX]) own[PEAK_XX] = own[XX];
  if (!isPair) return;
  const y = valueY - own[ORIGIN_Y];
  own[Y] += sign * y;
  own[YY] += sign * y * y;
  own[XY] += sign * x * y;
  if (own[YY] > own[PEAK_YY]) own[PEAK_YY] = own[YY];
}

/** A sum of products about the means, from the sum of the products and the sums of the factors. */
function centre(products: f64, a: f64, b: f64, bars: f64): f64 {
  return products - (a * b) / bars;
}
