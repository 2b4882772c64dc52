import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { riskBudgetWeights } from "../../math/allocate/risk-budgets.js";
import { copyVector } from "../../math/linalg/vector.js";
import type { WeightLimits } from "../../math/optimise/weight-limits.js";
import type { LimitSetting } from "../limits/limit.js";
import { checkSymbols } from "../limits/symbol-limits.js";
import {
  RiskBasedModel,
  type RiskBasedOptions,
  refuseShorts,
  riskBasedShape,
  withoutRiskless,
} from "./risk-based-model.js";

export interface RiskParityOptions extends RiskBasedOptions {
  /** Each symbol's share of the risk, in any units, with a `default` for the rest. Default: equal shares. */
  readonly budgets?: Readonly<Record<string, number>>;
}

const shape = {
  ...riskBasedShape,
  budgets: z.record(z.string(), z.number().min(0, "must be at least 0")).default({ default: 1 }),
};

/** Gives every holding the same share of the portfolio's variance, or the share that its budget says. */
export class RiskParity extends RiskBasedModel {
  readonly #budgets: ReadonlyMap<string, number>;

  constructor(options?: RiskParityOptions) {
    const checked = parseOptions("RiskParity", shape, options);
    refuseShorts("RiskParity", checked);
    super("RiskParity", checked);
    this.#budgets = new Map(Object.entries(checked.budgets));
  }

  protected solve(setting: LimitSetting, given: WeightLimits): Float64Array {
    const { symbols, covariance, context } = setting;
    checkSymbols(
      [...this.#budgets.keys()].filter((symbol) => symbol !== "default"),
      setting,
    );
    const usual = this.#budgets.get("default");
    const budgets = copyVector(
      symbols.map((symbol) => {
        const budget = this.#budgets.get(symbol) ?? usual;
        if (budget !== undefined) return budget;
        throw new InputError(
          `On ${context.slice.date}, budgets has none for ${symbol}. Give it one, or give a default.`,
        );
      }),
    );
    const limits = withoutRiskless(setting, given);
    if (!budgets.some((budget, i) => budget > 0 && limits.high[i] > 0))
      throw new InputError(`On ${context.slice.date}, budgets gives 0 to every symbol that can be held.`);
    return riskBudgetWeights(covariance, budgets, limits, limits.sums[0].limit);
  }
}
