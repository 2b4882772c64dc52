import { append } from "../../core/lists.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { AlphaAttribution } from "../../engine/strategy/attribution.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import type { History } from "../../market/history.js";
import { addVectors } from "../../math/linalg/vector.js";
import { mean, sum } from "../../math/statistics.js";
import { AlphaRecord, CALLS } from "../calibration/alpha-record.js";
import { Calibration } from "../calibration/calibration.js";
import { type Contribution, toStatedViews } from "./stated-views.js";

const USUAL_TRUST = 0.25;

interface WeighingOptions {
  readonly calibrate: boolean;
  readonly recordHalfLifeBars: number;
  readonly riskAversion: number;
}

interface WeighedAlpha extends Contribution {
  readonly figures: Omit<AlphaAttribution, "shift" | "tilt" | "riskConfidence" | "exposure">;
}

interface Alpha {
  readonly name: string;
  readonly isCalibrated: boolean;
  readonly trust: number;
  readonly record: AlphaRecord;
}

/** Keeps the records of a strategy's alphas, and weighs their insights by them. */
export class AlphaWeigher {
  readonly #options: WeighingOptions;
  readonly #alphas = new Map<string, Alpha>();
  readonly #calibrations = CALLS.map((call) => new Calibration(call));

  constructor(options: WeighingOptions) {
    this.#options = options;
  }

  advance(history: History): void {
    for (const { record } of this.#alphas.values()) record.advance(history);
  }

  /** Enters newly issued insights in the records. */
  record(insights: readonly IssuedInsight[], equilibrium: Equilibrium, setting: PortfolioSetting): void {
    for (const [{ record }, own] of this.#group(insights, setting))
      if (own.length > 0) record.add(own, equilibrium, setting);
  }

  /** What each alpha's active insights contribute, in the strategy's order. */
  weigh(
    insights: readonly IssuedInsight[],
    equilibrium: Equilibrium,
    setting: PortfolioSetting,
  ): WeighedAlpha[] {
    const groups = [...this.#group(insights, setting)];
    const candidates = groups.map(([{ record, trust, isCalibrated }, own]) => ({
      record,
      trust,
      cohorts: isCalibrated ? record.toCohorts(own, equilibrium, setting) : [],
    }));
    const conditions = {
      ...setting,
      covariance: equilibrium.covariance,
      riskAversion: this.#options.riskAversion,
    };
    const [selections, timings] = this.#calibrations.map((calibration) =>
      calibration.weigh(candidates, conditions),
    );
    return groups.map(([{ name, isCalibrated, record }, own], a) => {
      const views = isCalibrated ? [] : toStatedViews(own, equilibrium, setting);
      const stated = views.length > 0 ? mean(views.map(({ confidence }) => confidence)) : 0;
      const onlyTimes = record.selection.isEmpty && !record.timing.isEmpty;
      const figures = {
        name,
        views: views.length + sum(candidates[a].cohorts.map((cohort) => cohort.views.length)),
        confidence: isCalibrated ? (onlyTimes ? timings : selections)[a].say : stated,
        marketConfidence: isCalibrated ? timings[a].say : stated,
        calibrated: isCalibrated,
        skillProbability: (onlyTimes ? record.timing : record.selection).skill.estimate().probability,
        marketSkillProbability: record.timing.skill.estimate().probability,
        ...record.summary,
      };
      return { shift: addVectors(selections[a].shift, timings[a].shift), views, figures };
    });
  }

  /** Every alpha, with its share of the insights. */
  #group(insights: readonly IssuedInsight[], { alphas }: PortfolioSetting): Map<Alpha, IssuedInsight[]> {
    const groups = new Map<string, IssuedInsight[]>();
    for (const { name, calibrate, trust } of alphas) this.#admit(name, calibrate, trust);
    for (const insight of insights) append(groups, insight.alpha, insight);
    // A portfolio model that wraps this one may pass on insights under names of its own.
    for (const [name, [first]] of groups) this.#admit(name, first.calibrate);
    return new Map([...this.#alphas.values()].map((alpha) => [alpha, groups.get(alpha.name) ?? []]));
  }

  #admit(name: string, calibrate = true, trust = USUAL_TRUST): void {
    if (this.#alphas.has(name)) return;
    const record = new AlphaRecord(trust, this.#options.recordHalfLifeBars);
    this.#alphas.set(name, { name, isCalibrated: this.#options.calibrate && calibrate, trust, record });
  }
}
