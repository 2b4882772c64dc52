import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { AlphaAttribution } from "../../engine/strategy/attribution.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import { mean, sum } from "../../math/statistics.js";
import { calibrateConfidence } from "./confidence.js";
import { independentViews } from "./redundancy.js";
import { TrackRecord } from "./track-record.js";
import { type InsightView, scaleByConfidence, toViews } from "./view.js";
import { buildViewPortfolio } from "./view-portfolio.js";

export interface CalibrationSettings {
  readonly riskAversion: number;
  readonly recordHalfLifeBars: number;
  readonly viewDamping: number;
}

/** What an alpha brings to a rebalance. */
export interface WeighedViews {
  readonly views: readonly InsightView[];
  readonly confidence: number;
}

/** One alpha's track record, and the confidence that its views get from that record. */
export class AlphaViews {
  readonly name: string;
  readonly record: TrackRecord;
  readonly #isCalibrated: boolean;
  readonly #settings: CalibrationSettings;
  #lastShift = new Map<string, number>();

  constructor(name: string, isCalibrated: boolean, settings: CalibrationSettings) {
    this.name = name;
    this.record = new TrackRecord(settings.recordHalfLifeBars);
    this.#isCalibrated = isCalibrated;
    this.#settings = settings;
  }

  /** Enters newly issued insights in the record. */
  recordInsights(
    insights: readonly IssuedInsight[],
    equilibrium: Equilibrium,
    setting: PortfolioSetting,
  ): void {
    const views = scaleByConfidence(
      independentViews(toViews(insights, equilibrium, setting), equilibrium.symbols.length, false),
    );
    for (const bars of new Set(views.map(({ insight }) => insight.horizonBars))) {
      this.record.add(
        views.filter(({ insight }) => insight.horizonBars === bars),
        equilibrium,
        setting,
      );
    }
  }

  /** Turns the active insights into views. One shorter than the holding period counts only for its own bars. */
  weighInsights(
    insights: readonly IssuedInsight[],
    equilibrium: Equilibrium,
    setting: PortfolioSetting,
  ): WeighedViews {
    const given = toViews(insights, equilibrium, setting);
    const independent = independentViews(given, equilibrium.symbols.length, !this.#isCalibrated);
    const views = (this.#isCalibrated ? scaleByConfidence(independent) : independent).map((view) => {
      const share = view.insight.horizonBars / setting.holdingBars;
      return share < 1 ? { ...view, surprise: view.surprise * share } : view;
    });
    if (!this.#isCalibrated) {
      return { views, confidence: views.length > 0 ? mean(views.map(({ confidence }) => confidence)) : 0 };
    }
    const gross = views.length > 0 ? sum(buildViewPortfolio(views, equilibrium).weights.map(Math.abs)) : 0;
    const confidence = calibrateConfidence(this.record.evidence, gross / 2 / this.#settings.riskAversion);
    return { views: confidence > 0 ? views.map((view) => ({ ...view, confidence })) : [], confidence };
  }

  /** Its part in the rebalance, with its shift damped towards the one before. */
  attribute(
    { views, confidence }: WeighedViews,
    shift: Float64Array,
    symbols: readonly string[],
  ): AlphaAttribution {
    const damping = this.#settings.viewDamping;
    if (damping > 0) {
      symbols.forEach((symbol, i) => {
        shift[i] += damping * ((this.#lastShift.get(symbol) ?? 0) - shift[i]);
      });
      this.#lastShift = new Map(symbols.map((symbol, i) => [symbol, shift[i]]));
    }
    const { name, record } = this;
    return {
      name,
      views: views.length,
      confidence,
      calibrated: this.#isCalibrated,
      ...record.summary,
      shift,
    };
  }
}
