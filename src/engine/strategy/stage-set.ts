import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { intendedName } from "../../core/misspelling.js";
import { callable, count, fraction, parseOptions } from "../../core/options.js";
import { type Schedule, scheduleSchema } from "../../market/schedule.js";
import type {
  AlphaModel,
  ExecutionModel,
  PortfolioModel,
  RiskModel,
  Stage,
  TradingRules,
  UniverseModel,
} from "./stages.js";
import type { Strategy } from "./strategy.js";

/** A strategy with its defaults filled in. */
export interface StageSet {
  /** A fixed universe. */
  readonly symbols?: readonly string[];
  readonly universe?: UniverseModel;
  readonly alphas: readonly AlphaModel[];
  readonly portfolio: PortfolioModel;
  readonly risk: readonly RiskModel[];
  /** Without one, the engine orders as `ImmediateExecution` does, but by symbol id. */
  readonly execution?: ExecutionModel;
  readonly rebalance: Schedule;
  readonly rebalanceBand: number;
  readonly rules: TradingRules;
  /** False where `rules` trade in place of a portfolio model, which is then never asked. */
  readonly hasPortfolio: boolean;
}

/** The bars that a symbol needs before every stage can use it. */
export function longestWarmUp({ universe, alphas, portfolio, risk, execution, rules }: StageSet): number {
  const stages = [universe, ...alphas, portfolio, ...risk, execution, rules];
  return Math.max(...stages.map((stage) => stage?.warmUpBars ?? 0));
}

const list = z.array(z.unknown(), "must be an array");
const strategyShape = {
  universe: z.array(z.string()).min(1, "is empty").optional(),
  alphas: list,
  risk: list,
  rebalance: scheduleSchema,
  rebalanceBand: fraction,
  warmUpBars: count(0).optional(),
  onBar: callable().optional(),
  onFill: callable().optional(),
};
const stageShape = { warmUpBars: count(0).optional(), schedule: scheduleSchema.optional() };
const trustShape = { trust: fraction.optional() };

const SETTINGS = ["rebalance", "rebalanceBand"] as const;
const FIELDS = ["universe", "alphas", "portfolio", "risk", "execution", "baselines", ...SETTINGS] as const;
const METHODS = ["onBar", "onFill"] as const;

/** A subclass may add any field, so not even the compiler would notice `alpha` written for `alphas`. */
export function checkFieldNames(strategy: Strategy): void {
  const known: readonly string[] = [...FIELDS, ...METHODS];
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(strategy) ?? {});
  const kinds = [
    ...Object.entries(strategy).map(([name, value]) => [name, typeof value]),
    ...methods.map((name) => [name, "function"]),
  ];
  for (const [given, kind] of kinds) {
    if (kind === "undefined" || kind === "boolean" || known.includes(given)) continue;
    const names = kind === "function" ? METHODS : kind === "object" ? FIELDS : SETTINGS;
    const meant = intendedName(
      given,
      names.filter((name) => strategy[name] === undefined),
    );
    if (meant) throw new InputError(`The strategy sets "${given}" and not "${meant}". Correct the name.`);
  }
}

/** Strategy files run without a type check, so this names what the compiler would have. */
export function checkStages(stages: StageSet): void {
  const { symbols, alphas, risk, rebalance, rebalanceBand, rules } = stages;
  parseOptions("The strategy", strategyShape, {
    universe: symbols,
    alphas,
    risk,
    rebalance,
    rebalanceBand,
    ...rules,
  });
  if (stages.universe) checkStage("The universe", stages.universe, "select");
  checkStage("The portfolio model", stages.portfolio, "targets");
  if (stages.execution !== undefined) checkStage("The execution model", stages.execution, "orders");
  for (const model of risk) checkStage("A risk model", model, "adjust");
  alphas.forEach((alpha, position) => {
    checkStage(`Alpha ${position + 1}`, alpha, "update");
    parseOptions(`Alpha ${position + 1}`, trustShape, { trust: alpha.trust });
    if (typeof alpha.name !== "string" || !alpha.name)
      throw new InputError(`Alpha ${position + 1} needs a name.`);
    if (alphas.findIndex(({ name }) => name === alpha.name) < position) {
      throw new InputError(
        `Two alphas are named "${alpha.name}". Each has its own record, so give each its own name.`,
      );
    }
  });
}

function checkStage<Model extends Stage & { schedule?: Schedule }>(
  what: string,
  stage: Model,
  method: keyof Model & string,
): void {
  if (typeof stage?.[method] !== "function") {
    const hint = typeof stage === "function" ? ` Write "new ${(stage as () => void).name}()".` : "";
    throw new InputError(`${what} has no ${method}() method.${hint}`);
  }
  parseOptions(what, stageShape, { warmUpBars: stage.warmUpBars, schedule: stage.schedule });
}
