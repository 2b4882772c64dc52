import * as z from "zod";
import type { Chart } from "../../core/chart.js";
import { parseOptions } from "../../core/options.js";
import type { Insight } from "../../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../../engine/strategy/stages.js";
import { type BoostingOptions, boostingSettings } from "../../learn/boosting/boosting.js";
import type { Schedule } from "../../market/schedule.js";
import type { AlphaOptions } from "../alpha-options.js";
import { ForecastRecord } from "./forecast-record.js";
import { type ForecastAlphaOptions, forecastShape } from "./options.js";
import { WalkForward, type WalkForwardSettings } from "./walk-forward.js";

/** Makes each symbol's forecast return a view, as uncertain as the model's validation error. */
abstract class ForecastViews implements AlphaModel {
  readonly name: string;
  readonly schedule?: Schedule;
  readonly trust?: number;
  readonly warmUpBars: number;
  readonly #forecasts: WalkForward;
  readonly #record: ForecastRecord;

  constructor(settings: WalkForwardSettings & AlphaOptions) {
    this.name = settings.name;
    this.schedule = settings.schedule;
    this.trust = settings.trust;
    this.#forecasts = new WalkForward(settings);
    this.#record = new ForecastRecord(settings.horizonBars);
    this.warmUpBars = this.#forecasts.warmUpBars;
  }

  async update(slice: Slice): Promise<Insight[]> {
    const forecasts = await this.#forecasts.forecast(slice);
    this.#record.add(slice, forecasts);
    return forecasts.map((forecast) => ({ ...forecast, horizonBars: this.#forecasts.method.horizonBars }));
  }

  charts(): Chart[] {
    const errors = this.#record.charts(this.name);
    const { model, method } = this.#forecasts;
    if (!model?.trees) return errors;
    const importance: Chart = {
      kind: "bars",
      title: `${this.name}: feature importance`,
      caption: "Each forecast factor's share of the gain in the latest trees.",
      unit: "percent",
      labels: method.factors.map(({ name }) => name),
      values: model.trees.importance,
    };
    return [...errors, importance];
  }
}

/** Views from a forecaster's direct prediction of each symbol's return. */
export class ForecastAlpha extends ForecastViews {
  constructor(options: ForecastAlphaOptions) {
    const settings = parseOptions("ForecastAlpha", forecastShape, options);
    super({ ...settings, name: settings.name ?? `${settings.forecaster.name}-forecast` });
  }
}

export interface HybridAlphaOptions extends ForecastAlphaOptions {
  readonly boosting?: BoostingOptions;
}

/**
 * The hybrid of Ran, Lv, Li, Liang, Wang and Yen (2026, doi:10.4236/jss.2026.143036): a forecaster predicts each
 * symbol's factors, and boosted trees, trained on its out-of-sample predictions, turn them into a return.
 */
export class HybridAlpha extends ForecastViews {
  constructor(options: HybridAlphaOptions) {
    const shape = { ...forecastShape, boosting: z.custom<BoostingOptions>().optional() };
    const settings = parseOptions("HybridAlpha", shape, options);
    const name = settings.name ?? `${settings.forecaster.name}-hybrid`;
    super({ ...settings, name, boosting: boostingSettings(settings.boosting) });
  }
}
