import { mainUnit } from "../currency/units.js";
import type { Day } from "../day.js";
import { isTimeZone, TimeZone } from "../files/time-zone.js";
import type { CorporateAction } from "../market.js";
import { repairHistory } from "./repair.js";
import type { ChartReply } from "./replies.js";
import { RequestError } from "./retrying-fetch.js";

/** Symbols under `prices` are traded, and those under `series` are only watched. */
export type Role = "prices" | "series";

export interface Bar {
  readonly day: Day;
  readonly open: number;
  readonly high: number;
  readonly low: number;
  readonly close: number;
  readonly volume: number;
}

/** Bars in traded prices and their actions, both oldest first. */
export interface PriceHistory {
  readonly bars: readonly Bar[];
  readonly actions: readonly CorporateAction[];
}

export interface TradedHistory extends PriceHistory {
  readonly currency?: string;
  /** How many of Yahoo's units make one of `currency`: 100 for pence. */
  readonly subunits: number;
  readonly timeZone: string;
  /** Days for which Yahoo has a row without a price. */
  readonly emptyDays: readonly Day[];
  /** The last date at the exchange whose bar can no longer change. */
  readonly finishedDay: Day;
  /** When the current or latest session's bar is final, in milliseconds since 1970. */
  readonly settlesAt: number;
  /** What was changed in Yahoo's figures, in a sentence for each kind. */
  readonly repairs: readonly string[];
  /** Yahoo's own figures, where any were repaired. */
  readonly original?: PriceHistory;
}

const MINUTE_MILLISECONDS = 60_000;
/** Yahoo's quotes lag by up to 20 minutes, and closing auctions end after the session. */
const SETTLING_MILLISECONDS = 30 * MINUTE_MILLISECONDS;

/** Yahoo's prices are 32-bit floats: digits past the seventh are noise. */
export function roundPrice(price: number): number {
  return Number(price.toPrecision(7));
}

/** How many shares one share at the close of `day` has since become. */
export function splitsAfter(actions: readonly CorporateAction[], day: Day): number {
  return actions.reduce((product, action) => (action.day > day ? product * action.split : product), 1);
}

/** Turns a chart into what was traded: Yahoo's prices, volumes and dividends are all adjusted for splits. */
export function tradedHistory(chart: ChartReply, role: Role, now: number): TradedHistory {
  const { meta, timestamp, indicators, events } = chart;
  const dayOf = exchangeDays(meta.exchangeTimezoneName);
  const [currency, subunits] = mainUnit(meta.currency ?? undefined);
  const today = dayOf(now);
  const sessionEnd = meta.currentTradingPeriod?.regular.end ?? now;
  const settlesAt = sessionEnd + SETTLING_MILLISECONDS;
  const sessionDay = dayOf(sessionEnd - 1);
  const todayIsOver = sessionDay > today || (sessionDay === today && now >= settlesAt);
  const finishedDay = todayIsOver ? today : today - 1;

  const splits = events.splits
    .map(({ date, numerator, denominator }) => ({
      day: dayOf(date),
      split: numerator / denominator,
      dividend: 0,
    }))
    .filter(({ day }) => day <= today);
  const dividends = events.dividends
    .filter(({ amount }) => amount > 0)
    .map(({ date, amount }) => ({ day: dayOf(date), split: 1, dividend: amount }));

  const [quote] = indicators.quote;
  if (timestamp.length !== (quote?.close.length ?? 0)) {
    throw new RequestError("Yahoo's reply has more dates than prices, or fewer.");
  }
  const usable = (value: number | null): value is number =>
    typeof value === "number" && (role === "series" || value > 0);
  const days = timestamp.map(dayOf);
  const bars = new Map<Day, Bar>();
  for (const [row, day] of days.entries()) {
    const close = quote.close[row];
    if (day > finishedDay || !usable(close)) continue;
    const given = (value: number | null, otherwise: number): number => (usable(value) ? value : otherwise);
    const open = given(quote.open[row], close);
    bars.set(day, {
      day,
      open,
      high: given(quote.high[row], Math.max(open, close)),
      low: given(quote.low[row], Math.min(open, close)),
      close,
      volume: quote.volume[row] ?? 0,
    });
  }
  const quoted = { bars: [...bars.values()].sort(byDay), actions: [...splits, ...dividends].sort(byDay) };
  // An index or a yield may move by any amount.
  const isTraded = role === "prices" || (dividends.length > 0 && quoted.bars.every(({ low }) => low > 0));
  const { repairs, ...repaired } = isTraded
    ? repairHistory(quoted, subunits === 100 || currency === "GBP")
    : { ...quoted, repairs: [] };
  return {
    ...undoSplits(repaired, subunits),
    repairs,
    original: repairs.length > 0 ? undoSplits(quoted, subunits) : undefined,
    emptyDays: days.filter((day) => day <= finishedDay && !bars.has(day)),
    timeZone: meta.exchangeTimezoneName,
    currency,
    subunits,
    finishedDay,
    settlesAt,
  };
}

function undoSplits({ bars, actions }: PriceHistory, subunits: number): PriceHistory {
  const splits = actions.filter(({ split }) => split !== 1);
  return {
    bars: bars.map(({ day, volume, ...prices }) => {
      const shares = splitsAfter(splits, day);
      const [open, high, low, close] = [prices.open, prices.high, prices.low, prices.close].map((price) =>
        roundPrice((price * shares) / subunits),
      );
      return { day, open, high, low, close, volume: Math.round(volume / shares) };
    }),
    actions: actions.map((action) => ({
      ...action,
      dividend: roundPrice((action.dividend * splitsAfter(splits, action.day)) / subunits),
    })),
  };
}

export function byDay(a: { readonly day: Day }, b: { readonly day: Day }): number {
  return a.day - b.day;
}

/** The date at the exchange of an instant. The reply's own `gmtoffset` is today's, and wrong half the year. */
function exchangeDays(timeZone: string): (time: number) => Day {
  if (!isTimeZone(timeZone)) throw new RequestError(`Yahoo gives the unknown time zone ${timeZone}.`);
  const zone = TimeZone.named(timeZone);
  return (time) => zone.dayAt(time);
}
