import { dot } from "../../math/linalg/matrix.js";
import { realign } from "../realign.js";
import { fade } from "./fade.js";
import { Skill } from "./skill.js";
import type { ViewPortfolio } from "./view-portfolios.js";

/** The scatter of payoffs starts at what the risk model predicts, with the weight of this many outcomes. */
const PRIOR_OUTCOMES = 4;
/** The age at which a set of views counts half in the alpha's scale. */
const SCALE_HALF_LIFE_BARS = 252;

/** When a portfolio was called for, and for how long. */
export interface Term {
  readonly symbols: readonly string[];
  /** In `History.tradingDays`. */
  readonly madeAt: number;
  readonly bars: number;
  readonly years: number;
}

/** A portfolio that is waiting for its outcome. */
export interface Entry {
  readonly term: Term;
  readonly portfolio: ViewPortfolio;
  /** 1 ÷ the alpha's scale at the time. */
  readonly unit: number;
}

/**
 * The record of one kind of call by one alpha. Each call is divided by the alpha's running scale, and scored as the
 * portfolio that it stands for. That portfolio's expected payoff is the information coefficient × its variance.
 */
export class TrackRecord {
  readonly skill: Skill;
  readonly #halfLifeBars: number;
  readonly #open = new Set<Entry>();
  /** Fading sums over the calls. */
  readonly #scale = { calls: 0, meanSquare: 0 };
  readonly #risk = { own: 0, withOverlaps: 0 };
  readonly #outcomes = { count: 0, information: 0, payoff: 0, squares: 0 };

  constructor(trust: number, halfLifeBars: number) {
    this.skill = new Skill(trust, halfLifeBars);
    this.#halfLifeBars = halfLifeBars;
  }

  get isEmpty(): boolean {
    return this.#scale.calls === 0;
  }

  /** What a portfolio is multiplied by to stand for an information coefficient of 1. */
  get unit(): number {
    return this.isEmpty ? 0 : Math.sqrt(this.#scale.calls / this.#scale.meanSquare);
  }

  /** 1 for calls that never overlap, and about 1/21 for the same 21-bar call made daily. */
  get independence(): number {
    const { own, withOverlaps } = this.#risk;
    return withOverlaps > own ? own / withOverlaps : 1;
  }

  add(portfolio: ViewPortfolio, term: Term): Entry {
    this.#scale.calls++;
    this.#scale.meanSquare += portfolio.meanSquare;
    const { unit } = this;
    let shared = 0;
    for (const earlier of this.#open) {
      const bars = Math.min(earlier.term.madeAt + earlier.term.bars - term.madeAt, term.bars);
      if (bars <= 0) continue;
      const weights = realign(earlier.portfolio.weights, earlier.term.symbols, term.symbols);
      shared += (bars / term.bars) * earlier.unit * dot(weights, portfolio.shift);
    }
    const own = unit * unit * portfolio.variance * term.years;
    this.#risk.own += own;
    this.#risk.withOverlaps += own + 2 * unit * shared * term.years;
    const entry = { term, portfolio, unit };
    this.#open.add(entry);
    return entry;
  }

  age(bars: number): void {
    if (this.isEmpty) return;
    this.skill.age(bars);
    fade(this.#scale, Math.max(0.5 ** (bars / SCALE_HALF_LIFE_BARS), 1e-6));
    fade(this.#risk, 0.5 ** (bars / this.#halfLifeBars));
    fade(this.#outcomes, 0.5 ** (bars / this.#halfLifeBars));
  }

  /** `surprises` are the returns of the entry's symbols over its term, less the prior's. */
  score(entry: Entry, surprises: Float64Array): void {
    const { term, portfolio, unit } = entry;
    this.#open.delete(entry);
    const payoff = unit * dot(portfolio.weights, surprises);
    const information = unit * unit * portfolio.variance * term.years;
    const sums = this.#outcomes;
    sums.count++;
    sums.information += information;
    sums.payoff += payoff;
    sums.squares += (payoff * payoff) / information;
    // Real payoffs are often more scattered than the risk model says. They are never taken to be less so.
    const unexplained = sums.squares - sums.payoff ** 2 / sums.information;
    const dispersion = Math.max(
      (unexplained + PRIOR_OUTCOMES) / (Math.max(sums.count - 1, 0) + PRIOR_OUTCOMES),
      1,
    );
    const weight = this.independence / dispersion;
    this.skill.observe(weight * payoff, weight * information);
  }
}
