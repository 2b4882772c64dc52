export type { Account } from "./account/account.js";
export type { LedgerEntry, Trade } from "./account/event-log.js";
export type { ExitPrices, Order, OrderFill, PlacedOrder } from "./account/order.js";
export type { AlphaOptions } from "./alphas/alpha-options.js";
export { BayesRuleAlpha, type BayesRuleOptions } from "./alphas/bayes-rule.js";
export {
  BayesianRegressionAlpha,
  type BayesianRegressionOptions,
} from "./alphas/bayesian-regression/alpha.js";
export type { Factor } from "./alphas/bayesian-regression/factors.js";
export { BeliefFileAlpha, type BeliefFileOptions } from "./alphas/beliefs/alpha.js";
export { type Belief, formatBeliefs } from "./alphas/beliefs/format.js";
export { type BeliefOptions, readBeliefs } from "./alphas/beliefs/read.js";
export type { CustomFactor, ForecastFactor, OwnFactor } from "./alphas/custom-factor.js";
export { ForecastAlpha, HybridAlpha, type HybridAlphaOptions } from "./alphas/forecast/forecast-alpha.js";
export type { ForecastAlphaOptions } from "./alphas/forecast/options.js";
export { HmmRegimeAlpha } from "./alphas/hmm-regime/alpha.js";
export type { HmmRegimeOptions } from "./alphas/hmm-regime/options.js";
export { type ManualView, ManualViews, type ManualViewsOptions } from "./alphas/manual-views.js";
export { GaussianNaiveBayesAlpha, type GaussianNaiveBayesOptions } from "./alphas/naive-bayes/alpha.js";
export type { Refit } from "./alphas/refit-clock.js";
export { type ScoreOptions, scoreTexts } from "./alphas/sentiment/scoring.js";
export { SentimentAlpha, type SentimentOptions } from "./alphas/sentiment/sentiment-alpha.js";
export type { SeriesInput } from "./alphas/series-input.js";
export { SignalAlpha, type SignalAlphaOptions } from "./alphas/signal-alpha.js";
export { type Performance, performanceOf } from "./analytics/metrics.js";
export type { RoundTrip } from "./analytics/round-trips.js";
export type { Overfitting } from "./analytics/significance/overfitting.js";
export type { SharpeDifference } from "./analytics/significance/sharpe-difference.js";
export type { Chart } from "./core/chart.js";
export { InputError } from "./core/errors.js";
export type { FieldRecord } from "./data/fields/array-fields.js";
export { type ArrayMarketOptions, marketFromArrays, type SymbolArrays } from "./data/from-arrays.js";
export { loadMarket } from "./data/load-market.js";
export type { LoadOptions } from "./data/load-options.js";
export type { Market } from "./data/market.js";
export { type SampleMarketOptions, sampleMarket } from "./data/sample/sample-market.js";
export { type FetchYahooOptions, type FetchYahooResult, fetchYahoo } from "./data/yahoo/fetch-yahoo.js";
export { type LoadYahooOptions, loadYahoo } from "./data/yahoo/load-yahoo.js";
export type { SymbolOutcome } from "./data/yahoo/outcome.js";
export type { Insight, IssuedInsight } from "./engine/insights/insight.js";
export type { LogLine } from "./engine/journal/journal.js";
export type { DatedTargets } from "./engine/journal/target-log.js";
export type { AlphaAttribution, Attribution } from "./engine/strategy/attribution.js";
export type {
  AlphaModel,
  BarContext,
  ExecutionModel,
  Observation,
  PortfolioContext,
  PortfolioModel,
  Position,
  RiskContext,
  RiskModel,
  RiskQuestion,
  Slice,
  Targets,
  TradingContext,
  UniverseChanges,
  UniverseModel,
  WeightBounds,
} from "./engine/strategy/stages.js";
export {
  type Parameters as StrategyParameters,
  Strategy,
  type StrategySource,
} from "./engine/strategy/strategy.js";
export { ImmediateExecution, quantityToReach } from "./execution/immediate-execution.js";
export {
  VolumeLimitedExecution,
  type VolumeLimitedExecutionOptions,
} from "./execution/volume-limited-execution.js";
export { ArimaForecaster, type ArimaOptions } from "./learn/arima/arima-forecaster.js";
export { bayesRule } from "./learn/bayes-rule.js";
export type { BoostingOptions } from "./learn/boosting/boosting.js";
export {
  type Forecaster,
  type ForecastProblem,
  type ForecastTraining,
  type Origin,
  realisedTargets,
} from "./learn/forecaster.js";
export { InformerForecaster, type InformerOptions } from "./learn/networks/informer.js";
export { ITransformerForecaster } from "./learn/networks/itransformer.js";
export { LstmForecaster, type LstmOptions } from "./learn/networks/lstm.js";
export type { NetworkState } from "./learn/networks/network-forecaster.js";
export type { NetworkOptions, TransformerOptions } from "./learn/networks/options.js";
export { jarqueBera, ljungBox } from "./learn/sample-tests.js";
export type { CovarianceContext, CovarianceModel } from "./market/covariance-estimator.js";
export type { FieldOptions } from "./market/field-reader.js";
export type { History, Post } from "./market/history.js";
export { atr, deviation, ema, rsi, sma, zScore } from "./market/indicators.js";
export type { Ohlcv, PeriodBars } from "./market/period-bars.js";
export type { Schedule } from "./market/schedule.js";
export { Signal } from "./market/signals/signal.js";
export {
  type BlackLittermanInput,
  type BlackLittermanResult,
  blackLitterman,
  type View,
} from "./math/black-litterman/black-litterman.js";
export type { CovarianceMethod } from "./math/covariance/estimate-covariance.js";
export type { Matrix } from "./math/linalg/matrix.js";
export {
  type CovarianceInput,
  covarianceOf,
  type MaxSharpeInput,
  maxSharpe,
  type UnconstrainedInput,
  unconstrainedWeights,
} from "./math/optimise/mean-variance.js";
export { Random } from "./math/random.js";
export type { AllocationOptions } from "./portfolio/allocator.js";
export { BlackLitterman } from "./portfolio/black-litterman/model.js";
export type { BlackLittermanOptions } from "./portfolio/black-litterman/options.js";
export { EqualWeight } from "./portfolio/equal-weight.js";
export { FixedWeights } from "./portfolio/fixed-weights.js";
export { InsightWeighting, type InsightWeightingOptions } from "./portfolio/insight-weighting.js";
export { MarketCap } from "./portfolio/market-cap.js";
export { Markowitz, type MarkowitzOptions } from "./portfolio/markowitz.js";
export {
  HierarchicalRiskParity,
  type HierarchicalRiskParityOptions,
} from "./portfolio/risk-based/hierarchical-risk-parity.js";
export { MaxDiversification } from "./portfolio/risk-based/max-diversification.js";
export { MinCvar, type MinCvarOptions } from "./portfolio/risk-based/min-cvar.js";
export type { RiskBasedOptions } from "./portfolio/risk-based/risk-based-model.js";
export { RiskParity, type RiskParityOptions } from "./portfolio/risk-based/risk-parity.js";
export { writeReport } from "./report/write-report.js";
export { type AlphaStudy, type AlphaStudyOptions, analyseAlphas } from "./research/analyse-alphas.js";
export { backtest } from "./research/backtest.js";
export type { CashFlow } from "./research/cash-flows.js";
export { type CompareOptions, type Comparison, compare } from "./research/compare.js";
export type { Conditions } from "./research/conditions.js";
export {
  type ForecastErrorOptions,
  type ForecastErrors,
  forecastErrors,
} from "./research/forecast-errors.js";
export { type RunningWorker, startWorker, type WorkerOptions } from "./research/jobs/redis/worker.js";
export { type Holdings, type Positions, readHoldings, readPositions } from "./research/orders/holdings.js";
export { type OrderPlan, type OrdersOptions, orders } from "./research/orders/orders.js";
export type { PlannedOrder } from "./research/orders/planned.js";
export type { PaperOrder } from "./research/paper/evening.js";
export type { PaperOptions } from "./research/paper/options.js";
export { type PaperResult, paper } from "./research/paper/paper.js";
export { type BrokerFill, readFills } from "./research/paper/read-fills.js";
export type { BacktestResult, Metrics } from "./research/result.js";
export type { RunOptions } from "./research/run-options.js";
export type {
  Fold,
  Rolling,
  RollingWindow,
  Sweep,
  SweepRun,
  WalkForward,
} from "./research/search/results.js";
export { type RollingOptions, rolling } from "./research/search/rolling.js";
export { type SweepOptions, sweep } from "./research/search/sweep.js";
export { type WalkForwardOptions, walkForward } from "./research/search/walk-forward.js";
export { type RunEvent, stream } from "./research/stream.js";
export { DrawdownLimit, type DrawdownLimitOptions } from "./risk/drawdown-limit.js";
export { StopLoss, type StopLossOptions, TakeProfit, type TakeProfitOptions } from "./risk/resting-exits.js";
export { TrailingStop, type TrailingStopOptions } from "./risk/trailing-stop.js";
export { VolatilityTarget, type VolatilityTargetOptions } from "./risk/volatility-target.js";
export { IndexMembership, type MembershipSpell } from "./universe/index-membership.js";
export { LargestByCap, type LargestByCapOptions } from "./universe/largest-by-cap.js";
export { MostTraded, type MostTradedOptions } from "./universe/most-traded.js";
export { SignalUniverse, type SignalUniverseOptions } from "./universe/signal-universe.js";
