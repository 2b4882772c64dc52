import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import { checkFieldNames, checkStages, type StageSet } from "../engine/strategy/stage-set.js";
import type { PortfolioModel } from "../engine/strategy/stages.js";
import {
  type CreatedStrategy,
  createStrategy,
  type Parameters,
  type StrategySource,
} from "../engine/strategy/strategy.js";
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

const NO_PORTFOLIO: PortfolioModel = { targets: () => new Map() };

export function prepareStrategy(source: StrategySource, param: Parameters): PreparedStrategy {
  const { strategy, parameters, asked } = createStrategy(source, param);
  checkFieldNames(strategy);
  const universe =
    strategy.universe instanceof Signal ? new SignalUniverse(strategy.universe) : strategy.universe;
  const { warmUpBars, onBar, onFill } = strategy;
  const hasPortfolio = strategy.portfolio !== undefined || onBar === undefined;
  const bind = <Method>(method: Method): Method =>
    typeof method === "function" ? method.bind(strategy) : method;
  const stages: StageSet = {
    ...(Array.isArray(universe) ? { symbols: universe } : { universe: universe as StageSet["universe"] }),
    alphas: strategy.alphas ?? [],
    portfolio: strategy.portfolio ?? (hasPortfolio ? new BlackLitterman() : NO_PORTFOLIO),
    hasPortfolio,
    rules: onBar || onFill ? { warmUpBars, onBar: bind(onBar), onFill: bind(onFill) } : {},
    risk: strategy.risk ?? [],
    execution: strategy.execution ?? undefined,
    rebalance: strategy.rebalance ?? "monthly",
    rebalanceBand: strategy.rebalanceBand ?? 0,
  };
  checkStages(stages);
  const className = strategy.constructor.name.replace(/^(_?default\d*|Object)$/, "");
  return { name: strategy.name ?? (className || "strategy"), isBaseline: false, stages, parameters, asked };
}

const baselinesShape = {
  baselines: z.record(z.string(), z.unknown(), "must be an object of portfolio models by name").default({}),
};

const BASELINES: Record<string, (strategy: StageSet) => PortfolioModel> = {
  "equal-weight": () => new EqualWeight(),
  "market-cap": () => new MarketCap(),
  markowitz: ({ portfolio }) => new Markowitz({ ...portfolio.bounds }),
};

/** How many baselines come before a strategy's own. */
export const USUAL_BASELINES = Object.keys(BASELINES).length;

/**
 * The baselines of a strategy. Each has a fresh copy of its universe. They also share its schedule, band and execution
 * model, unless it has no portfolio model to compare with theirs.
 */
export function prepareBaselines(source: StrategySource, param: Parameters): PreparedStrategy[] {
  const { baselines } = createStrategy(source, param).strategy;
  const own = parseOptions("The strategy", baselinesShape, { baselines }).baselines as Record<
    string,
    PortfolioModel
  >;
  const taken = Object.keys(own).find((name) => Object.hasOwn(BASELINES, name));
  if (taken) throw new InputError(`There is a baseline named "${taken}" already. Give yours another name.`);
  return [...Object.keys(BASELINES), ...Object.keys(own)].map((name) => {
    const { stages: given } = prepareStrategy(source, param);
    const plain = { rebalance: "monthly", rebalanceBand: 0, execution: undefined } as const;
    const stages: StageSet = {
      ...given,
      ...(given.hasPortfolio ? {} : plain),
      alphas: [],
      risk: [],
      rules: {},
      hasPortfolio: true,
      portfolio: Object.hasOwn(own, name) ? own[name] : BASELINES[name](given),
    };
    checkStages(stages);
    return { name, isBaseline: true, stages, parameters: {}, asked: [] };
  });
}
