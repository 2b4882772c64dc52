import { isSameList } from "../../core/lists.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import type { History } from "../../market/history.js";
import { addVectors, newVector } from "../../math/linalg/vector.js";
import { independentViews } from "../black-litterman/redundancy.js";
import { type InsightView, scaleByConfidence, toViews } from "../black-litterman/view.js";
import { type Entry, type Term, TrackRecord } from "./track-record.js";
import { type SplitViews, splitViews } from "./view-portfolios.js";
import { type RecordSummary, ViewStatistics } from "./view-statistics.js";

export const CALLS = ["selection", "timing"] as const;
export type Call = (typeof CALLS)[number];

/** One day's independent views of one horizon. */
export interface Cohort extends SplitViews {
  readonly views: readonly InsightView[];
  readonly bars: number;
}

interface OpenCohort {
  readonly cohort: Cohort;
  readonly term: Term;
  /** The annual returns that the prior expected, with the risk-free rate. */
  readonly expected: Float64Array;
  readonly entries: Partial<Record<Call, Entry>>;
}

/** Scores one alpha's insights, from the next open to the open after their horizon. */
export class AlphaRecord {
  readonly selection: TrackRecord;
  readonly timing: TrackRecord;
  /** The trading days since its first view. */
  ageBars = 0;
  readonly #halfLifeBars: number;
  readonly #statistics = new ViewStatistics();
  #open: OpenCohort[] = [];
  #now: number | undefined;
  #latest: { insights: readonly IssuedInsight[]; equilibrium: Equilibrium; cohorts: Cohort[] } | undefined;

  constructor(trust: number, halfLifeBars: number) {
    this.selection = new TrackRecord(trust, halfLifeBars);
    this.timing = new TrackRecord(trust, halfLifeBars);
    this.#halfLifeBars = halfLifeBars;
  }

  get summary(): RecordSummary {
    return this.#statistics.summarise(Math.min(this.selection.independence, this.timing.independence));
  }

  /** The portfolios that some insights call for. Their stated confidences only rank them. */
  toCohorts(
    insights: readonly IssuedInsight[],
    equilibrium: Equilibrium,
    setting: PortfolioSetting,
  ): Cohort[] {
    const latest = this.#latest;
    if (latest?.equilibrium === equilibrium && isSameList(latest.insights, insights)) return latest.cohorts;
    const all = scaleByConfidence(
      independentViews(toViews(insights, equilibrium, setting), equilibrium.symbols.length, false),
    );
    const cohorts = [...new Set(all.map(({ insight }) => insight.horizonBars))].map((bars) => {
      const views = all.filter(({ insight }) => insight.horizonBars === bars);
      return { ...splitViews(views, equilibrium, bars / setting.barsPerYear), views, bars };
    });
    this.#latest = { insights, equilibrium, cohorts };
    return cohorts;
  }

  /** Takes in the insights that were issued today. */
  add(insights: readonly IssuedInsight[], equilibrium: Equilibrium, setting: PortfolioSetting): void {
    const madeAt = setting.slice.history.tradingDays;
    const { prior } = equilibrium;
    const expected = addVectors(prior, newVector(prior.length).fill(setting.riskFreeRate));
    for (const cohort of this.toCohorts(insights, equilibrium, setting)) {
      const term = {
        symbols: equilibrium.symbols,
        madeAt,
        bars: cohort.bars,
        years: cohort.bars / setting.barsPerYear,
      };
      const entries: OpenCohort["entries"] = {};
      for (const call of CALLS) entries[call] = cohort[call] && this[call].add(cohort[call], term);
      this.#open.push({ cohort, term, expected, entries });
      this.#now = madeAt;
    }
  }

  /** Lets the record age up to today, and scores the views whose outcome is now known. */
  advance(history: History): void {
    const now = history.tradingDays;
    if (this.#now === undefined || now === this.#now) return;
    const bars = now - this.#now;
    this.#now = now;
    this.ageBars += bars;
    this.#statistics.fade(0.5 ** (bars / this.#halfLifeBars));
    for (const call of CALLS) this[call].age(bars);
    const isKnown = ({ term }: OpenCohort): boolean => now > term.madeAt + term.bars;
    for (const open of this.#open) if (isKnown(open)) this.#score(open, history);
    this.#open = this.#open.filter((open) => !isKnown(open));
  }

  #score({ cohort, term, expected, entries }: OpenCohort, history: History): void {
    const { symbols, madeAt, bars, years } = term;
    const surprises = newVector(symbols.length);
    const barsAgo = history.tradingDays - madeAt;
    for (let i = 0; i < symbols.length; i++) {
      surprises[i] = (history.holdingReturn(symbols[i], barsAgo, bars) ?? Number.NaN) - expected[i] * years;
    }
    this.#statistics.add(cohort.views, cohort.breadth, surprises, years);
    // A position that could not be opened earns nothing.
    for (let i = 0; i < symbols.length; i++) surprises[i] ||= 0;
    for (const call of CALLS) if (entries[call]) this[call].score(entries[call], surprises);
  }
}
