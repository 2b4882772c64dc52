import type { EventLog } from "../account/event-log.js";
import { latestBar, type Market } from "../data/market.js";
import { dueDays } from "../market/schedule.js";

/** What was held at one close, as fractions of equity. A position that was closed that day has a weight of 0. */
export interface DatedPositions {
  readonly date: string;
  readonly weights: ReadonlyMap<string, number>;
}

/** The holdings on each day that changed them, at each month's end and on the last day. `equity` starts at `firstIndex`. */
export function* replayPositions(
  log: EventLog,
  market: Market,
  equity: Float64Array,
  firstIndex: number,
): Generator<DatedPositions> {
  const { symbols, securities, days, dates } = market;
  const isMonthEnd = dueDays("month-end", days, -1);
  const lastIndex = firstIndex + equity.length - 1;
  const changes = log.replayShares();
  const shares = new Float64Array(symbols.length);
  for (let index = firstIndex, next = changes.next(); index <= lastIndex; index++) {
    const changed: Float64Array | undefined = next.value?.index === index ? next.value.shares : undefined;
    if (!changed && !isMonthEnd(index) && index < lastIndex) continue;
    const weights = new Map<string, number>();
    for (let id = 0; id < shares.length; id++) {
      const held = (changed ?? shares)[id];
      if (held === 0 && shares[id] === 0) continue;
      const close = securities[id].close[latestBar(securities[id], index)];
      weights.set(symbols[id], held === 0 ? 0 : (held * close) / equity[index - firstIndex]);
      shares[id] = held;
    }
    if (changed) next = changes.next();
    if (equity[index - firstIndex] > 0) yield { date: dates[index], weights };
  }
}
