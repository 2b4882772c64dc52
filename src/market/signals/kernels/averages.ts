// Each takes the symbols from `start` up to `end` through one bar. `state` has a row for each symbol.
import { Cells } from "../../../math/kernels/cells";
import { AVERAGE, AVERAGE_CELLS, GAIN, LATEST, MOVEMENT, SEEN, STRENGTH_CELLS } from "./layout";
import { gainShare, smooth } from "./smooth";

// Both averages pass over an unknown value: the result is unknown on that day, and the average carries on afterwards.

export function advanceAverage(
  start: i32,
  end: i32,
  out: Cells,
  input: Cells,
  state: Cells,
  bars: f64,
  rate: f64,
): void {
  for (let id = start; id < end; id++) {
    const own = state.skip(id * AVERAGE_CELLS);
    if (isNaN(input[id])) {
      out[id] = NaN;
      continue;
    }
    const average = inline.always(smooth(own[AVERAGE], input[id], own[SEEN], bars, rate));
    own[AVERAGE] = average;
    own[SEEN] += 1;
    out[id] = own[SEEN] < bars ? NaN : average;
  }
}

export function advanceStrength(
  start: i32,
  end: i32,
  out: Cells,
  input: Cells,
  state: Cells,
  bars: f64,
): void {
  const rate = 1 / bars;
  for (let id = start; id < end; id++) {
    const own = state.skip(id * STRENGTH_CELLS);
    const value = input[id];
    const change = value - own[LATEST];
    if (isNaN(change)) {
      out[id] = NaN;
      if (!isNaN(value)) own[LATEST] = value;
      continue;
    }
    const seen = own[SEEN];
    const gain = inline.always(smooth(own[GAIN], (abs(change) + change) * 0.5, seen, bars, rate));
    const movement = inline.always(smooth(own[MOVEMENT], abs(change), seen, bars, rate));
    own[LATEST] = value;
    own[GAIN] = gain;
    own[MOVEMENT] = movement;
    own[SEEN] = seen + 1;
    out[id] = seen + 1 < bars ? NaN : 100 * gainShare(gain, movement);
  }
}

/** `gaps` has how far `a` was above `b` on each symbol's last bar. */
export function advanceCrossing(start: i32, end: i32, out: Cells, a: Cells, b: Cells, gaps: Cells): void {
  for (let id = start; id < end; id++) {
    const gap = a[id] - b[id];
    const before = gaps[id];
    // Testing first for no change of side is faster, since it is nearly always so.
    if (gap * before > 0) out[id] = 0;
    else out[id] = isNaN(gap * before) ? NaN : <f64>(gap > 0 && before <= 0);
    gaps[id] = gap;
  }
}
