import { checkFieldNames, checkStages, type StageSet } from "../engine/strategy/stage-set.js";
import type { PortfolioModel } from "../engine/strategy/stages.js";
import {
  type CreatedStrategy,
  createStrategy,
  type Parameters,
  type StrategySource,
} from "../engine/strategy/strategy.js";
import { ImmediateExecution } from "../execution/immediate-execution.js";
import { Signal } from "../market/signals/signal.js";
import { BlackLitterman } from "../portfolio/black-litterman/model.js";
import { EqualWeight } from "../portfolio/equal-weight.js";
import { MarketCap } from "../portfolio/market-cap.js";
import { Markowitz } from "../portfolio/markowitz.js";
import { SignalUniverse } from "../universe/signal-universe.js";

/** A fresh strategy or baseline, ready for one run. */
export interface PreparedStrategy extends Pick<CreatedStrategy, "parameters" | "asked"> {
  readonly name: string;
  readonly isBaseline: boolean;
  readonly stages: StageSet;
}

export function prepareStrategy(source: StrategySource, param: Parameters): PreparedStrategy {
  const { strategy, parameters, asked } = createStrategy(source, param);
  checkFieldNames(strategy);
  const universe =
    strategy.universe instanceof Signal ? new SignalUniverse(strategy.universe) : strategy.universe;
  const stages: StageSet = {
    ...(Array.isArray(universe) ? { symbols: universe } : { universe: universe as StageSet["universe"] }),
    alphas: strategy.alphas ?? [],
    portfolio: strategy.portfolio ?? new BlackLitterman(),
    risk: strategy.risk ?? [],
    execution: strategy.execution ?? new ImmediateExecution(),
    rebalance: strategy.rebalance ?? "monthly",
  };
  checkStages(stages);
  const className = strategy.constructor.name.replace(/^(_?default\d*|Object)$/, "");
  return { name: strategy.name ?? (className || "strategy"), isBaseline: false, stages, parameters, asked };
}

const BASELINES: Record<string, (strategy: StageSet) => PortfolioModel> = {
  "equal-weight": () => new EqualWeight(),
  "market-cap": () => new MarketCap(),
  markowitz: ({ portfolio }) => new Markowitz({ ...portfolio.bounds }),
};

/** The baselines of a strategy. Each has a fresh copy of its universe and execution model, and its schedule. */
export function prepareBaselines(source: StrategySource, param: Parameters): PreparedStrategy[] {
  return Object.entries(BASELINES).map(([name, portfolioFor]) => {
    const { stages } = prepareStrategy(source, param);
    return {
      name,
      isBaseline: true,
      stages: { ...stages, alphas: [], risk: [], portfolio: portfolioFor(stages) },
      parameters: {},
      asked: [],
    };
  });
}
