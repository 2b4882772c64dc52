import { InputError } from "../core/errors.js";

export interface ConditionalChances {
  /** P(market up). */
  readonly marketUp: number;
  /** P(stock up | market up). */
  readonly upGivenUp: number;
  /** P(stock up | market down). */
  readonly upGivenDown: number;
}

export interface BayesRuleResult {
  /** P(stock up), by total probability. */
  readonly stockUp: number;
  /** P(market up | stock up), by Bayes' rule; `marketUp` itself if the stock never rises. */
  readonly marketUpGivenStockUp: number;
}

/** P(S) = P(S | M) P(M) + P(S | not M) (1 − P(M)), and P(M | S) = P(S | M) P(M) / P(S). */
export function bayesRule({ marketUp, upGivenUp, upGivenDown }: ConditionalChances): BayesRuleResult {
  for (const [name, value] of Object.entries({ marketUp, upGivenUp, upGivenDown })) {
    if (!(value >= 0 && value <= 1)) {
      throw new InputError(`${name} is ${value}, but must be a probability from 0 to 1 (write 54% as 0.54).`);
    }
  }
  const stockUp = upGivenUp * marketUp + upGivenDown * (1 - marketUp);
  return { stockUp, marketUpGivenStockUp: stockUp > 0 ? (upGivenUp * marketUp) / stockUp : marketUp };
}

export interface Moments {
  readonly mean: number;
  readonly variance: number;
}

/** The moments of Beta(`prior` + successes, `prior` + failures), the posterior of a probability. */
export function betaPosterior(successes: number, failures: number, prior: number): Moments {
  const total = successes + failures + 2 * prior;
  const mean = (successes + prior) / total;
  return { mean, variance: (mean * (1 - mean)) / (total + 1) };
}
