import { adjustmentFactors, placeActions, roundSplit } from "../../data/adjustment.js";
import { formatDay, indexUpTo, parseDay } from "../../data/day.js";
import type { CorporateAction, Market, Security } from "../../data/market.js";
import type { PaperRecord } from "./record.js";

// Many vendors' files show a split or a dividend only by scaling all earlier prices. An account that holds the old shares
// would then seem to lose. So the earlier prices are put back as they were recorded, and the change becomes an action.

type Closes = PaperRecord["closes"];

/** Prices that differ by less than this share have only been rounded differently. */
const ROUNDING = 1e-4;
/** A restatement scales two closes alike, to within this share of the change. A corrected close does not. */
const UNEVENNESS = 0.3;
/** A fall in earlier prices by less than this factor is a dividend. */
const SMALLEST_SPLIT = 1.2;
const SPLIT_ROUNDING = 2e-3;

/** Each symbol's last two closes up to a date. */
export function noteCloses(market: Market, symbols: ReadonlySet<string>, date: string): Closes {
  const entries = market.securities.flatMap(({ symbol, days, close }) => {
    const bar = symbols.has(symbol) ? indexUpTo(days, parseDay(date)) : -1;
    return bar < 0
      ? []
      : [[symbol, { date: formatDay(days[bar]), previous: close[Math.max(bar - 1, 0)], close: close[bar] }]];
  });
  return Object.fromEntries(entries);
}

/** The market in the prices that the records were made with, and a note on each restatement since the last of them. */
export function undoRestatements(
  market: Market,
  records: readonly PaperRecord[],
): { market: Market; notes: string[] } {
  const notes: string[] = [];
  const newest = records.findLast(({ days }) => days.length > 0)?.closes;
  const securities = market.securities.map((security) => {
    const anchors = records.flatMap(({ closes }) =>
      Object.hasOwn(closes, security.symbol) ? [closes[security.symbol]] : [],
    );
    const steps = findSteps(security, anchors);
    const latest = steps.at(-1);
    if (!latest) return security;
    if (latest.date === newest?.[security.symbol]?.date) {
      const what = latest.isSplit ? `a split of ${Number(latest.ratio.toPrecision(6))} for 1` : "a dividend";
      notes.push(
        `The prices of ${security.symbol} up to ${latest.date} have been restated, which is taken as ${what} after that day.`,
      );
    }
    return rescale(security, steps);
  });
  const isChanged = securities.some((security, id) => security !== market.securities[id]);
  return { market: isChanged ? { ...market, securities } : market, notes };
}

/** Up to and including a bar, the recorded prices are `scale` times the data's, and `ratio` times more than after it. */
interface Step {
  readonly date: string;
  readonly bar: number;
  readonly scale: number;
  readonly ratio: number;
  readonly isSplit: boolean;
}

function findSteps({ days, close }: Security, anchors: readonly Closes[string][]): Step[] {
  const steps: Step[] = [];
  let scale = 1;
  for (const anchor of anchors.toReversed()) {
    const day = parseDay(anchor.date);
    const bar = indexUpTo(days, day);
    if (days[bar] !== day) continue;
    const [seen, before] = [
      anchor.close / close[bar] / scale,
      anchor.previous / close[Math.max(bar - 1, 0)] / scale,
    ];
    const change = Math.abs(Math.log(seen));
    if (change < ROUNDING || Math.abs(Math.log(before / seen)) > UNEVENNESS * change) continue;
    const isSplit = seen < 1 || seen >= SMALLEST_SPLIT;
    const ratio = change > Math.log(SMALLEST_SPLIT) ? roundSplit(seen, SPLIT_ROUNDING) : seen;
    scale *= ratio;
    steps.unshift({ date: anchor.date, bar, scale, ratio, isSplit });
  }
  return steps;
}

function rescale(security: Security, steps: readonly Step[]): Security {
  const scales = new Float64Array(security.barCount).fill(1);
  const splits = scales.slice();
  for (const { bar, scale, ratio, isSplit } of steps.toReversed()) {
    scales.fill(scale, 0, bar + 1);
    if (isSplit) splits.fill(splits[bar] * ratio, 0, bar + 1);
  }
  const scaled = (prices: Float64Array): Float64Array => prices.map((price, bar) => price * scales[bar]);
  const { days, open, high, low, volume } = security;
  const close = scaled(security.close);
  const given: CorporateAction[] = [
    ...security.actions.map(({ day, bar, split, dividend }) => ({
      day,
      split,
      dividend: dividend * scales[bar],
    })),
    ...steps.map(({ bar, ratio, isSplit }) => ({
      day: days[bar] + 1,
      split: isSplit ? ratio : 1,
      dividend: isSplit ? 0 : close[bar] * (1 - 1 / ratio),
    })),
  ];
  const actions = placeActions({ ...security, close, actions: given.sort((a, b) => a.day - b.day) });
  return {
    ...security,
    close,
    open: open && scaled(open),
    high: high && scaled(high),
    low: low && scaled(low),
    volume: volume?.map((shares, bar) => shares / splits[bar]),
    actions,
    factors: adjustmentFactors(close, actions),
  };
}
