import { normalCdf, normalDensity } from "../../math/normal.js";

/** Before any evidence, one alpha in four is taken to have skill. */
const PRIOR_SKILL = 0.25;
/** No record makes a view certain. */
const HIGHEST_SAY = 0.95;
/** An unproven alpha gets at most this confidence, and less if it would move more than `TRIAL_TILT` of the portfolio. */
const TRIAL_SAY = 0.25;
const TRIAL_TILT = 0.05;

/** What a record shows of the slope of realised on predicted surprise. */
export interface Evidence {
  readonly slope: number;
  /** 1 ÷ the slope's squared standard error; 0 with no record. */
  readonly precision: number;
}

/**
 * The confidence, from 0 to 1, that an alpha's views get.
 *
 * Its true slope is either 0 (no skill) or half-normal with scale 1. With p the posterior probability of
 * skill, it has earned (2p − 1) × the slope's posterior mean given skill: nothing until skill is more likely
 * than not, since even a faint say for noise costs real turnover. Until then it is on trial, with a say that
 * fades as p falls below its prior. `fullTilt` is the share of the portfolio that confidence 1 would move.
 */
export function calibrateConfidence({ slope, precision }: Evidence, fullTilt: number): number {
  const root = Math.sqrt(precision + 1);
  const z = (slope * precision) / root;
  const mills = millsRatio(z);
  const odds = (PRIOR_SKILL / (1 - PRIOR_SKILL)) * (Math.sqrt(2 / Math.PI) / root) * mills;
  const skill = 1 / (1 + 1 / odds);
  const earned = (2 * skill - 1) * Math.min((z + 1 / mills) / root, HIGHEST_SAY);
  const trial = Math.min(TRIAL_SAY, TRIAL_TILT / fullTilt) * Math.min(skill / PRIOR_SKILL, 1);
  return Math.max(earned, trial);
}

/** Φ(z) ÷ φ(z). Far below zero both vanish, and the start of its continued fraction takes over. */
function millsRatio(z: number): number {
  return z > -5 ? normalCdf(z) / normalDensity(z) : 1 / (-z + 1 / (-z + 2 / -z));
}
