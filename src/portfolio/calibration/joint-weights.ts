import { createRequire } from "node:module";
import { clamp } from "../../math/statistics.js";

type SolveQp = (
  d: unknown[],
  linear: unknown[],
  a: unknown[],
  b: unknown[],
) => { solution: number[]; message: string };

/** Makes copies of one alpha share equally, where any split between them would do as well. */
const RIDGE = 1e-6;
/** The share of the alphas' measured correlations that is kept from one rebalance to the next. */
const CORRELATION_MEMORY = 0.97;

/** Learns how alike some alphas' calls are, so that those which say the same thing are not counted twice. */
export class JointSay {
  /** Fading sums of the covariances between the calls of each pair. */
  #products: number[][] = [];

  /** `says` are what each would get alone, and `covariance` is that of two of today's calls. The order never changes. */
  share(says: readonly number[], covariance: (a: number, b: number) => number): number[] {
    const today = says.map((_, a) => says.map((_, b) => covariance(a, b)));
    const products = today.map((row, a) =>
      row.map((entry, b) => CORRELATION_MEMORY * (this.#products[a]?.[b] ?? 0) + entry),
    );
    this.#products = products;
    const active = [...says.keys()].filter((a) => says[a] > 0 && today[a][a] > 0);
    const deviations = active.map((a) => Math.sqrt(products[a][a]));
    const shares = shareWeights(
      active.map((a, k) => says[a] * deviations[k]),
      (k, l) => products[active[k]][active[l]] / (deviations[k] * deviations[l]),
    );
    return says.map((say, a) => say * (shares[active.indexOf(a)] ?? 0));
  }
}

/**
 * The share of its own weight that each alpha keeps beside the others. `strengths` are the Sharpe ratios that the
 * alphas are expected to have alone. The shares maximise the combination's expected utility, each from 0 to 1, so
 * correlated alphas divide one weight between them and independent ones keep theirs.
 */
export function shareWeights(
  strengths: readonly number[],
  correlation: (a: number, b: number) => number,
): number[] {
  if (strengths.length < 2) return strengths.map(() => 1);
  const { solveQP }: { solveQP: SolveQp } = createRequire(import.meta.url)("quadprog");
  const largest = Math.max(...strengths);
  const alone = strengths.map((strength) => strength / largest);
  // quadprog counts from 1, and takes each constraint as a column of Aᵀx ≥ b.
  const fromOne = (values: readonly unknown[]): unknown[] => [undefined, ...values];
  const { solution, message } = solveQP(
    fromOne(alone.map((_, a) => fromOne(alone.map((_, b) => (a === b ? 1 + RIDGE : correlation(a, b)))))),
    fromOne(alone.map((strength) => strength * (1 + RIDGE))),
    fromOne(
      alone.map((_, a) => fromOne([1, -1].flatMap((sign) => alone.map((_, b) => (a === b ? sign : 0))))),
    ),
    fromOne([...alone.map(() => 0), ...alone.map((strength) => -strength)]),
  );
  if (message) throw new Error(`The alphas' weights could not be found: ${message}`);
  return alone.map((strength, a) => (solution[a + 1] < 1e-12 ? 0 : clamp(solution[a + 1] / strength, 0, 1)));
}
