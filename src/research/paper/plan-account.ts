import { InputError } from "../../core/errors.js";
import { indexFrom, indexUpTo, parseDay } from "../../data/day.js";
import { checkParameters, type StrategySource } from "../../engine/strategy/strategy.js";
import { SymbolTable } from "../../market/symbol-table.js";
import { measureBarsPerYear } from "../../market/year-length.js";
import { findHoldings } from "../orders/opening.js";
import { fitCalendar, fitSpan } from "../plan.js";
import { prepareStrategy } from "../prepared-strategy.js";
import { runShape } from "../run-options.js";
import { resolveSettings, type Settings } from "../settings.js";
import type { Leg } from "../simulate.js";
import { findSpan } from "../span.js";
import { mergeOptions, type PaperOptions, reopeningError } from "./options.js";
import { type AccountHistory, listSymbols, type Opening } from "./record.js";
import { undoRestatements } from "./restated-prices.js";

/** The length of a year is measured once, on this many days up to the opening. */
const MEASURED_DAYS = 756;

/** A run from an account's opening to the latest evening. */
export interface AccountPlan {
  readonly leg: Leg;
  readonly settings: Settings;
  readonly opening: Opening;
  readonly notes: readonly string[];
}

export function planAccount(
  source: StrategySource,
  given: PaperOptions,
  history: AccountHistory,
): AccountPlan {
  const { holdings = {}, cash: givenCash, ...merged } = mergeOptions(given, history);
  const recordedTo = history.days.at(-1)?.date ?? history.opening?.date;
  if (recordedTo) checkData(given, history, recordedTo);
  const { market, notes } = undoRestatements(merged.market, history.records);
  const cash = history.opening?.cash ?? givenCash ?? (given.holdings ? 0 : runShape.cash.parse(undefined));
  const strategy = prepareStrategy(source, merged.param);
  checkParameters(given.param ?? {}, [strategy]);
  const shared = fitCalendar([strategy], resolveSettings({ ...merged, market, cash }));

  const { days, dates } = shared.market;
  let { to } = merged;
  if (to !== undefined && recordedTo !== undefined && parseDay(to, "The last date") < parseDay(recordedTo)) {
    notes.push(`The account is recorded up to ${recordedTo}, so that is the evening shown, and not ${to}.`);
    to = recordedTo;
  }
  const latest = dates[indexUpTo(days, to === undefined ? Infinity : parseDay(to, "The last date"))];
  const span = findSpan([strategy], shared, { from: history.opening?.date ?? merged.from ?? latest, to });
  const { firstIndex } = span;
  if (
    history.opening &&
    merged.from !== undefined &&
    indexFrom(days, parseDay(merged.from, "The first date")) !== firstIndex
  ) {
    throw reopeningError(given.account, history.opening, "--from");
  }
  const opening = history.opening ?? {
    date: dates[firstIndex],
    cash,
    holdings,
    simulated: market.simulated,
    currency: given.currency?.toUpperCase(),
  };
  const barsPerYear =
    merged.barsPerYear ?? Math.round(measureBarsPerYear(days, firstIndex - MEASURED_DAYS, firstIndex));
  const settings = {
    ...fitSpan({ ...shared, options: { ...shared.options, barsPerYear } }, span),
    holdings:
      history.days.length > 0 ? undefined : findHoldings(shared.market, firstIndex, opening.holdings, cash),
  };
  return { leg: { strategy, ...span }, settings, opening, notes };
}

function checkData({ market, account }: PaperOptions, { days }: AccountHistory, recordedTo: string): void {
  const last = market.dates[market.dates.length - 1];
  if (last < recordedTo) {
    throw new InputError(
      `The data ends on ${last}, but ${account} is recorded up to ${recordedTo}. Update the data.`,
    );
  }
  for (const symbol of listSymbols(days))
    SymbolTable.of(market).require(symbol, `The record of ${account} has`);
}
