import type { Report } from "../findings.js";
import type { Bars } from "../market.js";
import { beyond, isWithin, SPIKE } from "./inspect.js";

/** Without a low and a high to check it against, an open may lie this far beyond the closes around it. */
const SPIKE_WITHOUT_RANGE = 2;
/** Real opens seldom lie this far to one side of both closes. */
const OFF_SCALE = 1.05;
const LEAST_OFF_SCALE_BARS = 20;

/**
 * Orders fill at the open, so none may be a price that cannot have traded. One outside its bar's low and high
 * is replaced by the close, as a blank is. A wild one, or a column on another scale, is a fault.
 */
export function settleOpens({ open, high, low, close }: Bars, report: Report): void {
  const many = Math.max(LEAST_OFF_SCALE_BARS, close.length >> 2);
  const odd = { above: 0, below: 0 };
  for (let bar = 0; open && bar < close.length; bar++) {
    const distance = beyond(open[bar], close[bar], close[Math.max(bar - 1, 0)]);
    const hasRange = high && low && high[bar] > low[bar] && isWithin(close[bar], low[bar], high[bar]);
    const isOutside = hasRange && !isWithin(open[bar], low[bar], high[bar]);
    if (!isOutside && distance < OFF_SCALE) continue;
    const prices = `opens at ${open[bar]} and closes at ${close[bar]}`;
    if ((isOutside || !hasRange) && ++odd[open[bar] > close[bar] ? "above" : "below"] === many) {
      const problem =
        "So many opens are that far off that the columns are mixed up, or only some are adjusted.";
      report("fault", "scales", bar, `${prices}. ${problem} Correct them, or keep only the close.`);
    } else if (isOutside) {
      const range = `outside its low and high (${low[bar]} and ${high[bar]})`;
      report(
        "warning",
        "open outside",
        bar,
        `opens at ${open[bar]}, ${range}. Orders fill at that day's close.`,
      );
      open[bar] = close[bar];
    } else if (distance > (hasRange || bar === 0 ? SPIKE : SPIKE_WITHOUT_RANGE)) {
      report(
        "fault",
        "wild open",
        bar,
        `${prices}, and orders would fill at that open. Correct it, or leave it blank.`,
      );
    }
  }
}
