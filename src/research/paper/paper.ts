import { isDeepStrictEqual } from "node:util";
import { lastValueFrom, tap } from "rxjs";
import type { Trade } from "../../account/event-log.js";
import { InputError } from "../../core/errors.js";
import { notesUpTo } from "../../data/delistings.js";
import { openRun, type Run } from "../../engine/run.js";
import type { StrategySource } from "../../engine/strategy/strategy.js";
import { buildComparison, type Comparison } from "../compare.js";
import { recordConditions } from "../conditions.js";
import { listPlannedPositions, type PlannedOrder, type PlannedPosition } from "../orders/planned.js";
import { prepareStrategy } from "../prepared-strategy.js";
import { type BacktestResult, buildResult } from "../result.js";
import { resolveSettings } from "../settings.js";
import { runLeg, simulate } from "../simulate.js";
import { findSpan } from "../span.js";
import { appendRecord, readAccount, refreshViews } from "./account-folder.js";
import {
  explainQuiet,
  listCancelled,
  listFills,
  listOrders,
  listSlippage,
  type PaperOrder,
  type Slippage,
} from "./evening.js";
import { drawExpectation, type Expectation, FEWEST_DAYS } from "./expectation.js";
import { findNewFills } from "./new-fills.js";
import { type PaperOptions, storeOptions } from "./options.js";
import { type AccountPlan, planAccount } from "./plan-account.js";
import { Player } from "./player.js";
import {
  type AccountHistory,
  FORMAT,
  joinRecords,
  listSymbols,
  type PaperDay,
  type PaperRecord,
} from "./record.js";
import { noteCloses } from "./restated-prices.js";
import { describeStale, findStale, type StaleSymbol } from "./stale-data.js";
import { noteMissedActions, noteTonight } from "./tonight-notes.js";

/** A paper account at its latest close. */
export interface PaperEvening {
  readonly name: string;
  readonly date: string;
  readonly opened: string;
  readonly equity: number;
  readonly cash: number;
  /** The holdings and members whose prices end before `date`. */
  readonly stale: readonly StaleSymbol[];
  /** All that should be open at the broker tomorrow. */
  readonly orders: readonly PaperOrder[];
  /** Limits and stops that should be open no longer. */
  readonly cancelled: readonly PlannedOrder[];
  /** Why there is no new or changed order, if there is none. */
  readonly reason?: string;
  readonly positions: readonly PlannedPosition[];
  /** Those of the latest day. */
  readonly fills: readonly Trade[];
  /** Every fill that a broker has reported, beside the simulated one. */
  readonly slippage: readonly Slippage[];
  /** The first recorded day on which the strategy, with today's data and options, would have ordered otherwise. */
  readonly divergedOn?: string;
  readonly simulated: boolean;
  /** What to put right before trading. */
  readonly warning?: string;
  readonly notes: readonly string[];
}

export interface PaperResult extends PaperEvening {
  /** The account from its opening, in the form of a backtest's result. */
  readonly result: BacktestResult;
  /** Left out unless it was asked for, and the data has half a year to backtest before the opening. */
  readonly expectation?: Expectation;
  /** @internal */
  readonly comparison: Comparison;
}

/** Opens a paper account, or takes it through the new bars, and gives tonight's orders. It places none. */
export async function paper(strategy: StrategySource, options: PaperOptions): Promise<PaperResult> {
  if (typeof options?.account !== "string")
    throw new InputError("paper needs the option account, which is a folder.");
  for (;;) {
    const history = readAccount(options.account);
    const { record, result } = await advance(strategy, options, history);
    // Where another call has come first, this one starts again from what that recorded.
    if (record && !appendRecord(options.account, history, record)) continue;
    refreshViews(options.account, record ? joinRecords([...history.records, record]) : history);
    return result;
  }
}

async function advance(
  source: StrategySource,
  options: PaperOptions,
  stored: AccountHistory,
): Promise<{ record?: PaperRecord; result: PaperResult }> {
  const plan = planAccount(source, options, stored);
  const { leg, settings, opening } = plan;
  const { market } = settings;
  const date = market.dates[leg.lastIndex];
  const reported =
    options.fills && findNewFills(options.fills, stored.fills, market, { opened: opening.date, date });
  const hasNewDays = date > (stored.days.at(-1)?.date ?? opening.date);
  const isNews = reported && (reported.fills.length > 0 || (hasNewDays && date > stored.reportedThrough));
  const kept = storeOptions(settings.options, leg.strategy.asked);
  const heading: PaperRecord = {
    format: FORMAT,
    ...(!stored.opening && { opening }),
    ...(!isDeepStrictEqual(kept, stored.options) && { options: kept }),
    ...(isNews && { report: { through: date, fills: reported.fills } }),
    days: [],
    closes: {},
  };
  const history = joinRecords([...stored.records, heading]);
  const { run, player } = await play(plan, history, options);

  const days = [...history.days, ...player.newDays];
  const stale = findStale(settings, leg, listSymbols(days, history.days.length - 1));
  const complete = player.newDays.filter((day) => stale.every(({ date }) => day.date <= date));
  const symbols = listSymbols([...history.days, ...complete], history.days.length - 1);
  const closes =
    complete.length > 0 ? noteCloses(options.market, symbols, complete[complete.length - 1].date) : {};
  const isWorthKeeping = complete.length > 0 || heading.opening || heading.options || heading.report;

  const result = buildResult(leg.strategy, run, settings, leg.firstIndex);
  const comparison = buildComparison([result], { ...settings, cash: result.equity[0] }, leg);
  const evening = describeEvening(plan, run, days, history);
  run.broker.memory.release();
  const notes = [
    ...(stored.opening
      ? []
      : [`${options.account} is a new account, opened at the close of ${opening.date}.`]),
    ...(player.divergedOn ? [describeDivergence(player.divergedOn)] : []),
    ...plan.notes,
    ...noteMissedActions(options.market, history.days),
    ...(reported?.notes ?? []),
    ...noteTonight(run, player),
    ...notesUpTo(market, market.dates[leg.lastIndex]),
  ];
  return {
    record: isWorthKeeping ? { ...heading, days: complete, closes } : undefined,
    result: {
      ...evening,
      stale,
      divergedOn: player.divergedOn,
      warning: describeStale(stale, market.days[leg.lastIndex]),
      notes,
      result,
      expectation: options.expectation ? await expectReturns(source, plan, result) : undefined,
      comparison: { ...comparison, conditions: recordConditions(settings.options) },
    },
  };
}

async function play(
  { leg, settings }: AccountPlan,
  history: AccountHistory,
  { onLog, onProgress }: PaperOptions,
): Promise<{ run: Run; player: Player }> {
  const recordedTo = history.days.at(-1)?.date ?? "";
  const run = openRun(settings, (line) => line.date > recordedTo && onLog?.(line));
  const player = new Player(run, history, leg.firstIndex, leg.strategy.stages.rebalance);
  const days = runLeg({ ...leg, playback: player }, run, onProgress);
  await lastValueFrom(days.pipe(tap(({ today }) => today.isTrading && player.finishDay(today.index))));
  return { run, player };
}

function describeEvening(
  { leg: { strategy }, opening }: AccountPlan,
  run: Run,
  days: readonly PaperDay[],
  { fills }: AccountHistory,
): Omit<PaperEvening, "stale" | "notes"> {
  const today = days[days.length - 1];
  const orders = today.equity > 0 ? listOrders(days, run.broker) : [];
  return {
    name: strategy.name,
    date: today.date,
    opened: opening.date,
    equity: today.equity,
    cash: today.cash,
    orders,
    cancelled: listCancelled(days, run.broker),
    reason: orders.every(({ state }) => state === "resting")
      ? explainQuiet(today, strategy.stages)
      : undefined,
    positions: listPlannedPositions(run),
    fills: listFills(today),
    slippage: listSlippage(days, fills),
    simulated: opening.simulated,
  };
}

function describeDivergence(date: string): string {
  return (
    `From ${date} the strategy would now have ordered otherwise, so it, its options or the data have changed. ` +
    "The record stands, and the account goes on from its real holdings."
  );
}

/** From a backtest of all the days before the account's, with its equity and costs. */
async function expectReturns(
  source: StrategySource,
  { leg, settings }: AccountPlan,
  live: BacktestResult,
): Promise<Expectation | undefined> {
  const options = { ...settings.options, cash: live.equity[0], contribution: 0 };
  const before = resolveSettings(options, settings.market);
  const strategy = prepareStrategy(source, options.param);
  const { firstIndex } = findSpan([strategy], before, {});
  if (leg.firstIndex - firstIndex < FEWEST_DAYS) return undefined;
  const backtest = await simulate([{ strategy, firstIndex, lastIndex: leg.firstIndex }], before);
  return drawExpectation(backtest, live.unitValue, options.seed);
}
