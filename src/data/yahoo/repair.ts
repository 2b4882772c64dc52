import { median } from "../../math/median.js";
import { formatDay, indexFrom } from "../day.js";
import { roundForMessage } from "../findings.js";
import type { CorporateAction } from "../market.js";
import { LARGEST_USUAL_YIELD, lacksFall, weighDividends } from "../prices/dividends.js";
import { inspectRanges, isHundredfold } from "../prices/inspect.js";
import { findMove, showsTrading, type Trading } from "../prices/moves.js";
import { MISDATED_BARS } from "../prices/splits.js";
import type { Bar, PriceHistory } from "./traded-history.js";

// Yahoo's own errors, where the evidence settles them. Prices and dividends are as Yahoo gives them: adjusted for splits.

interface Repaired extends PriceHistory {
  /** What was changed, in a sentence for each kind. */
  readonly repairs: readonly string[];
}

/** Prices that have kept a unit for this many traded days are in the one that Yahoo now states. */
const SETTLED_BARS = 20;
/** How far before a split the prices that Yahoo failed to adjust may start again to be right. */
const LONGEST_UNADJUSTED_BARS = 250;
/** A close this near to its bar's range is a quote between bid and offer, and not on another scale. */
const WIDEST_QUOTE = 1.2;

/** `hasSubunits` says that the currency is quoted in two units, as pounds and pence. */
export function repairHistory(history: PriceHistory, hasSubunits: boolean): Repaired {
  const inOneUnit = repairUnits({ ...history, repairs: [] }, hasSubunits);
  return repairRanges(repairDividends(history.actions.reduce(repairSplit, inOneUnit)));
}

function toColumns(bars: readonly Bar[]): Required<Trading> {
  const column = (name: keyof Bar): Float64Array => new Float64Array(bars.map((bar) => bar[name]));
  return {
    days: new Int32Array(column("day")),
    open: column("open"),
    high: column("high"),
    low: column("low"),
    close: column("close"),
    volume: column("volume"),
  };
}

/** The history with `bars`, and a sentence on those that are new. */
function withBars(history: Repaired, bars: readonly Bar[], problem: string): Repaired {
  const changed = bars.filter((bar, at) => bar !== history.bars[at]).map(({ day }) => formatDay(day));
  if (changed.length === 0) return history;
  const days =
    changed.length === 1 ? changed[0] : `${changed.length} days from ${changed[0]} to ${changed.at(-1)}`;
  return { ...history, bars, repairs: [...history.repairs, `On ${days}, ${problem}.`] };
}

function repairUnits(history: Repaired, hasSubunits: boolean): Repaired {
  const powers = findUnits(history, hasSubunits);
  const bars = history.bars.map((bar, at) => {
    const close = bar.close / 100 ** powers[at];
    const [open, high, low] = [bar.open, bar.high, bar.low].map((price) => {
      if (isHundredfold(price / close)) return price / 100;
      return isHundredfold(close / price) ? price * 100 : price;
    });
    const isSame = close === bar.close && open === bar.open && high === bar.high && low === bar.low;
    return isSame ? bar : { ...bar, open, high, low, close };
  });
  return withBars(history, bars, "prices were 100 times too large or too small");
}

/** The power of 100 by which each close is too large. */
function findUnits({ bars, actions }: PriceHistory, hasSubunits: boolean): number[] {
  const columns = toColumns(bars);
  const hundredfoldSplits = actions
    .filter(({ split }) => isHundredfold(Math.max(split, 1 / split)))
    .map(({ day }) => indexFrom(columns.days, day));
  let level = 0;
  let switches = 0;
  let lastSwitch = 0;
  const levels = bars.map(({ close }, at) => {
    const ratio = close / bars[at - 1]?.close;
    const step = Number(isHundredfold(ratio)) - Number(isHundredfold(1 / ratio));
    if (step === 0 || hundredfoldSplits.some((bar) => Math.abs(bar - at) <= MISDATED_BARS)) return level;
    switches++;
    lastSwitch = at;
    level += step;
    return level;
  });
  // A jump that is never undone may be a crash, or a split that Yahoo does not list.
  const isInDoubt =
    switches === 1 &&
    (!hasSubunits || showsTrading({ ...columns, high: undefined }, lastSwitch, Math.log(100)));
  if (switches === 0 || isInDoubt || new Set(levels).size > 2) return levels.fill(0);
  const traded = levels.filter((_, at) => bars[at].volume > 0);
  const isSettled = bars.slice(lastSwitch).filter(({ volume }) => volume > 0).length >= SETTLED_BARS;
  const right = isSettled ? level : Math.ceil(median(traded.length > 0 ? traded : levels));
  return levels.map((each) => each - right);
}

/** Adjusted closes still jump at a split where Yahoo has not applied it, or has applied it twice. */
function repairSplit(history: Repaired, { day, split }: CorporateAction): Repaired {
  if (split === 1) return history;
  const columns = toColumns(history.bars);
  for (const excess of [split, 1 / split]) {
    const end = findMove(columns, indexFrom(columns.days, day), MISDATED_BARS, -Math.log(excess));
    if (end < 0) continue;
    const reach = LONGEST_UNADJUSTED_BARS / 2;
    const start = Math.max(findMove(columns, end - reach - 1, reach, Math.log(excess)), 0);
    const bars = history.bars.map((bar, at) => {
      if (at < start || at >= end) return bar;
      const [open, high, low, close] = [bar.open, bar.high, bar.low, bar.close].map(
        (price) => price / excess,
      );
      return { day: bar.day, open, high, low, close, volume: bar.volume * excess };
    });
    const problem = `the split of ${formatDay(day)} was ${excess === split ? "not applied" : "applied twice"}`;
    const actions = rescaleDividends(history.actions, columns.days[start], columns.days[end], excess);
    return withBars({ ...history, actions }, bars, problem);
  }
  return history;
}

/** The dividends among misadjusted prices share their error, unless the others show that they do not. */
function rescaleDividends(
  actions: readonly CorporateAction[],
  from: number,
  until: number,
  excess: number,
): CorporateAction[] {
  const isAmong = ({ day }: CorporateAction): boolean => day >= from && day < until;
  const paid = actions.filter(({ dividend }) => dividend > 0);
  const [among, others] = [paid.filter(isAmong).slice(-4), paid.filter((action) => !isAmong(action))];
  const next = others.find(({ day }) => day >= until) ?? others.at(-1);
  const step = Math.log(median(among.map(({ dividend }) => dividend)) / (next?.dividend ?? NaN));
  if (Math.abs(step) < Math.abs(step - Math.log(excess))) return [...actions];
  return actions.map((action) =>
    isAmong(action) ? { ...action, dividend: action.dividend / excess } : action,
  );
}

/** An amount is 100 times too large if the price does not fall by it, and it is huge or 100 times the others. */
function repairDividends(history: Repaired): Repaired {
  const columns = toColumns(history.bars);
  const { days, close } = columns;
  const payments = history.actions
    .map((action) => ({ action, bar: indexFrom(days, action.day), split: 1, dividend: action.dividend }))
    .filter(({ bar, dividend }) => dividend > 0 && bar > 0 && bar < days.length);
  const huge = payments.filter((payment) => {
    const paid = payment.dividend / close[payment.bar - 1];
    const isHuge = paid > LARGEST_USUAL_YIELD && paid / 100 < LARGEST_USUAL_YIELD;
    return isHuge && (paid >= 1 || lacksFall(columns, payment));
  });
  const usual = median(
    huge.length > 0 ? huge.map(({ dividend }) => dividend / 100) : payments.map(({ dividend }) => dividend),
  );
  const wrong = payments.filter((payment) => {
    const isOutOfLine = payment.dividend > 40 * usual && payment.dividend < 250 * usual;
    const evidence = (): number => weighDividends(columns, [payment], () => payment.dividend / 100);
    return huge.includes(payment) || (isOutOfLine && evidence() < -1);
  });
  if (wrong.length === 0) return history;
  const listed = wrong.map(({ action }) => `${roundForMessage(action.dividend)} on ${formatDay(action.day)}`);
  return {
    ...history,
    actions: history.actions.map((action) =>
      wrong.some((payment) => payment.action === action)
        ? { ...action, dividend: action.dividend / 100 }
        : action,
    ),
    repairs: [...history.repairs, `Dividends were 100 times too large: ${listed.join(", ")}.`],
  };
}

/** Where few shares trade, the close is a quote that often lies outside the day's trades. */
function repairRanges(history: Repaired): Repaired {
  let isFaulty = false;
  inspectRanges(toColumns(history.bars), (level) => {
    isFaulty ||= level === "fault";
  });
  if (!isFaulty) return history;
  const bars = history.bars.map((bar) => {
    const outside = Math.max(bar.close / bar.high, bar.low / bar.close);
    if (outside <= 1 || outside > WIDEST_QUOTE) return bar;
    return { ...bar, high: Math.max(bar.high, bar.close), low: Math.min(bar.low, bar.close) };
  });
  return withBars(history, bars, "the low and high did not take in the close");
}
