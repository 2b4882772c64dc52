import type { Account } from "../../account/account.js";
import type { ExitPrices, Order, OrderFill, PlacedOrder } from "../../account/order.js";
import type { Chart } from "../../core/chart.js";
import type { MarketPrior } from "../../market/equilibrium.js";
import type { History } from "../../market/history.js";
import type { Schedule } from "../../market/schedule.js";
import type { Insight, IssuedInsight, Scores } from "../insights/insight.js";
import type { InsightBatch } from "../insights/insight-batch.js";
import type { ReadySymbols } from "../ready-symbols.js";
import type { Attribution } from "./attribution.js";

/** One trading day, as a stage sees it after the close. Nothing in it reaches a later date. */
export interface Slice {
  /** `YYYY-MM-DD`. */
  readonly date: string;
  /** The universe's members that have the stage's `warmUpBars` and are not halted, sorted. */
  readonly symbols: readonly string[];
  readonly history: History;
  /** The run's seed, from which a stage derives any random numbers. */
  readonly seed: number;
  /** The folder that the data came from, for a stage that keeps files of its own there. */
  readonly dataFolder?: string;
  /** Adds a dated line to the run's log. */
  readonly log: (message: string) => void;
}

/** Weights by symbol, as fractions of equity. A negative one is a short position. */
export type Targets = ReadonlyMap<string, number>;

export interface Stage {
  /** The bars that a symbol needs, today's included, before it is in this stage's `slice.symbols`. */
  readonly warmUpBars?: number;
}

export interface UniverseModel extends Stage {
  /** When to select. Default `"daily"`. */
  readonly schedule?: Schedule;
  /** Chooses the members from `slice.symbols`, which holds every candidate. */
  select(slice: Slice): readonly string[];
}

export interface UniverseChanges {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** A portfolio whose risk over the next `horizonBars` is wanted. */
export interface RiskQuestion {
  readonly slice: Slice;
  readonly weights: Targets;
  readonly horizonBars: number;
}

export interface AlphaModel extends Stage {
  /** Unique within a strategy. */
  readonly name: string;
  /** When to update. Default: the strategy's `rebalance`. */
  readonly schedule?: Schedule;
  /** `false` has its views taken at their stated confidence, whatever its record. */
  readonly calibrate?: boolean;
  /** From 0 to 1: the probability, before it has any record, that it has skill. Default 0.25. */
  readonly trust?: number;
  update(slice: Slice): readonly Insight[] | Promise<readonly Insight[]>;
  /** @internal What `update` would say, as a column for these symbol ids. The engine calls `update` only without it. */
  updateScores?(history: History, ids: Int32Array): Scores | undefined;
  /** Its forecast of the standard deviation of a portfolio's return, for an alpha that has a view on correlations. */
  portfolioStdev?(question: RiskQuestion): number | undefined;
  onUniverseChanged?(changes: UniverseChanges): void;
  /** What the model saw, for the report. Called at most once, after the run. */
  charts?(): readonly Chart[];
}

/** What a portfolio model is told of the run. */
export interface PortfolioSetting {
  readonly slice: Slice;
  /** Today's annual risk-free rate, as a fraction. */
  readonly riskFreeRate: number;
  readonly barsPerYear: number;
  /** The strategy's alphas, in order. */
  readonly alphas: readonly Pick<AlphaModel, "name" | "calibrate" | "trust" | "portfolioStdev">[];
  /** The usual number of bars between rebalances. */
  readonly holdingBars: number;
}

export interface Observation extends PortfolioSetting {
  /** The insights issued today. */
  readonly insights: readonly IssuedInsight[];
  /** Whether the rebalance schedule is due, which before the run's first day causes no trade. */
  readonly isRebalance: boolean;
}

export interface PortfolioContext extends PortfolioSetting {
  /** The active insights of every alpha. */
  readonly insights: readonly IssuedInsight[];
  readonly account: Account;
  /** The size of the universe, with the members that are halted or not yet warmed up. */
  readonly memberCount: number;
  /** The members that have no bar today although their market is open, and so cannot be traded. */
  readonly halted: readonly string[];
  /** Records something that qualifies the result. Results say at how many rebalances it held, and add up a count or list symbols. */
  readonly note: (text: string, detail?: number | readonly string[]) => void;
  /** Records why the targets are what they are. */
  readonly explain: (attribution: Attribution) => void;
}

/** @internal What a model needs that gives its targets as a column. */
export interface ColumnContext extends Pick<PortfolioContext, "account" | "note"> {
  readonly ready: ReadySymbols;
  /** The active insights. */
  readonly batches: readonly InsightBatch[];
}

export interface WeightBounds {
  readonly minWeight?: number | Readonly<Record<string, number>>;
  readonly maxWeight?: number | Readonly<Record<string, number>>;
  readonly netExposure?: number | readonly [least: number, most: number];
  readonly maxGross?: number;
}

export interface PortfolioModel extends Stage {
  /** Limits that the `markowitz` baseline then keeps too. */
  readonly bounds?: WeightBounds;
  /** @internal What `history.impliedReturns` uses, so that the alphas measure their views from this model's prior. */
  readonly prior?: MarketPrior;
  /** Keeps a holding that is in the universe and halted, which having no target would otherwise sell. */
  readonly keepsHalted?: boolean;
  /** Has the alphas run, without trading, for up to this many bars before the run's first day. */
  readonly recordBars?: number;
  /** Awaited before the run's first day, for a model that must load something. */
  prepare?(): Promise<void>;
  /** Called before `targets`, on every day with new insights or a due rebalance, `recordBars` included. */
  observe?(observation: Observation): void;
  targets(context: PortfolioContext): Targets;
  /** @internal The same as a weight for each ready symbol, or `undefined` where a subclass has its own `targets`. */
  targetsInColumn?(context: ColumnContext): Float64Array | undefined;
}

export interface TradingContext {
  readonly slice: Slice;
  readonly account: Account;
  /** Today's targets: at a rebalance one for every holding, and otherwise only those of risk models. */
  readonly targets: Targets;
  readonly isRebalance: boolean;
}

export interface RiskContext extends TradingContext {
  readonly barsPerYear: number;
  /** Ends every active insight on the symbol. */
  readonly cancelInsights: (symbol: string) => void;
}

export interface Position {
  readonly symbol: string;
  /** Negative if short. */
  readonly quantity: number;
  readonly entryPrice: number;
}

export interface RiskModel extends Stage {
  /** Runs daily, and changes only the symbols that it names. */
  adjust(context: RiskContext): Targets;
  /** The prices at which orders rest that close a position. It is asked whenever a fill has changed the position. */
  exits?(position: Position): ExitPrices;
  /** Called for each of the day's fills, before `adjust`. */
  onFill?(fill: OrderFill): void;
}

export interface ExecutionModel extends Stage {
  /** Runs daily. Its orders add to any that are waiting. */
  orders(context: TradingContext): readonly Order[];
}

/** Cancels an order, an order by its id, a symbol's orders, or with no argument all. It leaves the risk models' exits. */
export type Cancel = (...which: [] | [order: PlacedOrder | number | string]) => void;

export interface BarContext {
  readonly slice: Slice;
  readonly account: Account;
  readonly cancel: Cancel;
  /** Whether the strategy's `rebalance` schedule is due. */
  readonly isRebalance: boolean;
  /** The active insights of every alpha. */
  readonly listInsights: () => readonly IssuedInsight[];
}

/** What a strategy may have in order to place orders itself. */
export interface TradingRules extends Stage {
  /** Called at each close, before the portfolio and risk models. */
  onBar?(context: BarContext): readonly Order[];
  /** Called for each of the day's fills, before `onBar`. Any orders that it returns are placed at that close. */
  onFill?(fill: OrderFill): unknown;
}
