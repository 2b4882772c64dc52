import { sum } from "../../math/statistics.js";

/** Given skill, the information coefficient is log-normal with this median, and this deviation of its logarithm. */
const MEDIAN_COEFFICIENT = 0.06;
const LOG_DEVIATION = 0.7;
const GRID_POINTS = 81;
const GRID_DEVIATIONS = 4;
/** Before any record, the probability that an alpha's skill is of the kind that comes and goes. */
const CHANGING_SHARE = 0.3;

const deviations = Array.from(
  { length: GRID_POINTS },
  (_, k) => GRID_DEVIATIONS * ((2 * k) / (GRID_POINTS - 1) - 1),
);
const densities = deviations.map((deviation) => Math.exp(-0.5 * deviation ** 2));
/** The values that the coefficient may take. The first is 0, which is no skill. */
const COEFFICIENTS = [
  0,
  ...deviations.map((deviation) => MEDIAN_COEFFICIENT * Math.exp(LOG_DEVIATION * deviation)),
];

/** The probability that an alpha has skill now, and the coefficient to expect if it has. */
interface SkillEstimate {
  readonly probability: number;
  readonly coefficient: number;
}

/**
 * What a record says about an alpha's information coefficient, by Bayes' rule on a grid.
 *
 * Two accounts of the alpha are weighed against each other. In one its coefficient never changes, so the whole
 * record counts, and a small skill can be proved over decades. In the other the coefficient is drawn afresh from the
 * prior now and then, so a skill that ends is noticed.
 */
export class Skill {
  readonly #prior: Float64Array;
  readonly #halfLifeBars: number;
  /** Logarithms, since a long record would round the unlikely values to 0, from which they could not recover. */
  readonly #lasting: Float64Array;
  readonly #changing: Float64Array;
  #estimate: SkillEstimate | undefined;

  /** `trust` is the prior probability of skill. A changing coefficient has an even chance of lasting `halfLifeBars`. */
  constructor(trust: number, halfLifeBars: number) {
    const total = sum(densities);
    this.#prior = Float64Array.from([1 - trust, ...densities.map((density) => (trust * density) / total)]);
    this.#halfLifeBars = halfLifeBars;
    this.#lasting = this.#prior.map((probability) => Math.log(probability * (1 - CHANGING_SHARE)));
    this.#changing = this.#prior.map((probability) => Math.log(probability * CHANGING_SHARE));
  }

  /** Lets time pass, in which a changing coefficient may have been drawn again. */
  age(bars: number): void {
    this.#estimate = undefined;
    const kept = 0.5 ** (bars / this.#halfLifeBars);
    const changing = this.#changing;
    const top = highestFrom(changing, 0);
    let total = 0;
    for (let k = 0; k < changing.length; k++) {
      changing[k] = Math.exp(changing[k] - top);
      total += changing[k];
    }
    for (let k = 0; k < changing.length; k++) {
      changing[k] = top + Math.log(kept * changing[k] + (1 - kept) * total * this.#prior[k]);
    }
  }

  /** Takes in a payoff whose mean is the coefficient × `information`, and whose variance is `information`. */
  observe(payoff: number, information: number): void {
    this.#estimate = undefined;
    for (let k = 0; k < COEFFICIENTS.length; k++) {
      const logLikelihood = COEFFICIENTS[k] * (payoff - (COEFFICIENTS[k] * information) / 2);
      this.#lasting[k] += logLikelihood;
      this.#changing[k] += logLikelihood;
    }
  }

  estimate(): SkillEstimate {
    this.#estimate ??= this.#summarise();
    return this.#estimate;
  }

  #summarise(): SkillEstimate {
    const [lasting, changing] = [this.#lasting, this.#changing];
    const top = Math.max(highestFrom(lasting, 1), highestFrom(changing, 1));
    if (top === -Infinity) return { probability: 0, coefficient: 0 };
    const weight = (k: number): number => Math.exp(lasting[k] - top) + Math.exp(changing[k] - top);
    let skilled = 0;
    let moment = 0;
    for (let k = 1; k < COEFFICIENTS.length; k++) {
      const mass = weight(k);
      skilled += mass;
      moment += mass * COEFFICIENTS[k];
    }
    return { probability: skilled / (skilled + weight(0)), coefficient: moment / skilled };
  }
}

function highestFrom(values: Float64Array, first: number): number {
  let highest = -Infinity;
  for (let k = first; k < values.length; k++) highest = Math.max(highest, values[k]);
  return highest;
}
