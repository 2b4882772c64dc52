import type { Covariance } from "../../math/covariance/covariance.js";
import { dot } from "../../math/linalg/matrix.js";
import { newVector, scaleVector } from "../../math/linalg/vector.js";
import { sum } from "../../math/statistics.js";
import type { AlphaRecord, Call, Cohort } from "./alpha-record.js";
import { JointSay } from "./joint-weights.js";

/** A new alpha's say. It is less if that would move more than `TRIAL_TILT` of the portfolio. */
const TRIAL_SAY = 0.25;
const TRIAL_TILT = 0.05;
const TRIAL_YEARS = 3;

/** An alpha that is weighed by its record, and the views that it has now. */
interface Candidate {
  readonly record: AlphaRecord;
  readonly trust: number;
  readonly cohorts: readonly Cohort[];
}

interface CalibrationSetting {
  readonly covariance: Covariance;
  readonly riskAversion: number;
  readonly barsPerYear: number;
  readonly holdingBars: number;
}

interface CalibratedCall {
  /** From 0 to 1: the share of the alpha's estimated skill that it is trusted with. */
  readonly say: number;
  /** How far it moves each symbol's expected return. */
  readonly shift: Float64Array;
}

/** An alpha's call at the size that its estimated skill would warrant, if it has any. */
interface Proposal {
  readonly weights: Float64Array;
  readonly shift: Float64Array;
  /** What it would get if it were the only alpha. */
  readonly say: number;
}

/** Gives the calls of one kind their say, jointly, so that alphas which say the same thing are not counted twice. */
export class Calibration {
  readonly #call: Call;
  readonly #joint = new JointSay();

  constructor(call: Call) {
    this.#call = call;
  }

  /** The candidates come in the same order at each rebalance. */
  weigh(candidates: readonly Candidate[], setting: CalibrationSetting): CalibratedCall[] {
    const proposals = candidates.map((candidate) => this.#propose(candidate, setting));
    const says = this.#joint.share(
      proposals.map(({ say }) => say),
      (a, b) => dot(proposals[a].weights, proposals[b].shift),
    );
    return proposals.map(({ shift }, a) => ({ say: says[a], shift: scaleVector(shift, says[a]) }));
  }

  /** A view that ends before the next rebalance counts only for its own bars. */
  #propose({ record, trust, cohorts }: Candidate, setting: CalibrationSetting): Proposal {
    const { covariance, riskAversion, barsPerYear, holdingBars } = setting;
    const { skill, unit } = record[this.#call];
    const { probability, coefficient } = skill.estimate();
    const weights = newVector(covariance.size);
    const shift = newVector(covariance.size);
    for (const cohort of cohorts) {
      const portfolio = cohort[this.#call];
      const size = coefficient * unit * Math.min(cohort.bars / holdingBars, 1);
      for (let i = 0; portfolio && i < weights.length; i++) {
        weights[i] += size * portfolio.weights[i];
        shift[i] += size * portfolio.shift[i];
      }
    }
    const trialLeft =
      this.#call === "selection" && trust > 0 ? 1 - record.ageBars / (TRIAL_YEARS * barsPerYear) : 0;
    const fullTilt = trialLeft > 0 ? sum(weights.map(Math.abs)) / 2 / riskAversion : 0;
    const trial =
      trialLeft > 0
        ? Math.min(TRIAL_SAY, TRIAL_TILT / fullTilt) * trialLeft * Math.min(probability / trust, 1)
        : 0;
    return { weights, shift, say: Math.max(earnedSay(probability), trial) };
  }
}

/** An alpha gets no say until skill is more likely than not, and little until it is clear, since trading on noise is costly. */
export function earnedSay(probability: number): number {
  return Math.max(2 * probability - 1, 0) ** 2;
}
