import type { Highs } from "highs";
import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { loadHighs, minCvarWeights } from "../../math/allocate/min-cvar.js";
import type { WeightLimits } from "../../math/optimise/weight-limits.js";
import type { LimitSetting } from "../limits/limit.js";
import { RiskBasedModel, type RiskBasedOptions, riskBasedShape } from "./risk-based-model.js";

export interface MinCvarOptions extends RiskBasedOptions {
  /** The loss is averaged over the worst 1 − `level` of the days. Default 0.95. */
  readonly level?: number;
}

const shape = {
  ...riskBasedShape,
  level: z.number().min(0).lt(1, "must be below 1 (write 95% as 0.95)").default(0.95),
};

/** Minimises the conditional value at risk: the mean loss on the window's worst days. */
export class MinCvar extends RiskBasedModel {
  readonly #level: number;
  #highs: Highs | undefined;

  constructor(options?: MinCvarOptions) {
    const checked = parseOptions("MinCvar", shape, options);
    const unused = (["covariance", "halfLifeBars"] as const).find((name) => checked[name] !== undefined);
    if (unused && checked.beta === undefined)
      throw new InputError(
        `MinCvar cannot take ${unused} without a limit on beta, since it works on the returns themselves.`,
      );
    super("MinCvar", checked);
    this.#level = checked.level;
  }

  async prepare(): Promise<void> {
    this.#highs = await loadHighs();
  }

  protected solve({ context, symbols }: LimitSetting, limits: WeightLimits): Float64Array {
    if (!this.#highs)
      throw new InputError("A portfolio model that wraps MinCvar must call its prepare() from its own.");
    const returns = context.slice.history.alignedReturns(symbols, this.warmUpBars - 1);
    return minCvarWeights(this.#highs, returns, this.#level, limits);
  }
}
