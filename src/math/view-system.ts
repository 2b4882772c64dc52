import { conjugateGradients } from "./conjugate-gradients.js";
import type { Covariance, Factorisation } from "./covariance.js";
import { FullCovariance } from "./full-covariance.js";
import { holding } from "./linalg.js";
import { holdingsOf, type Portfolio, portfolioReturn } from "./portfolios.js";
import { pooledCopy } from "./vector-pool.js";

/** One row of P, and the noise in what is said of it. A view with no error is certain. */
export interface NoisyView extends Portfolio {
  /** How an error message refers to the view. */
  readonly name: string;
  /** The variance of its error or, if it has a `source`, that variance as a multiple of its portfolio's. */
  readonly error: number;
  /** One source's errors are correlated as its views' portfolios are. Either every view has a source, or none. */
  readonly source?: number;
}

/** A view restates earlier ones if they leave less than this share of its variance. */
export const RESTATED = 1e-10;
/** Up to this many views, one factorisation of the whole system is quicker than iterating. */
const FEW_VIEWS = 300;
const MOST_STEPS = 500;

/** PΣPᵀ + Ω: the covariance of what the views say. */
export function viewSystem(prior: Covariance, views: readonly NoisyView[]): Covariance {
  const errors = pooledCopy(views.map(({ error }) => error));
  if (views[0]?.source === undefined) return prior.of(views).plus(errors);
  const system = prior.of(views).toMatrix();
  const doubts = errors.map(Math.sqrt);
  for (const members of bySource(views)) {
    for (const k of members) {
      for (const l of members) system.data[k * views.length + l] *= 1 + doubts[k] * doubts[l];
    }
  }
  return new FullCovariance(system);
}

/**
 * Solves that system for many uncertain views with sources, without forming it: by conjugate gradients, from each
 * source's own system. That takes few steps, as a source's errors outweigh what it shares with the others. There
 * is no solver where a source restates itself, and no solution where the steps run out.
 */
export function iterativeSolver(
  prior: Covariance,
  views: readonly NoisyView[],
): ((b: Float64Array) => Float64Array | undefined) | undefined {
  if (views.length <= FEW_VIEWS || views.some(({ source, error }) => source === undefined || error === 0)) {
    return undefined;
  }
  const sources = bySource(views).map((members): Source => {
    const own = members.map((k) => views[k]);
    return { members, views: own, factor: prior.of(own).factorise(RESTATED) };
  });
  if (sources.some(({ factor }) => factor.dependentRows.length > 0)) return undefined;
  const doubts = Float64Array.from(views, ({ error }) => Math.sqrt(error));
  const spreads = Float64Array.from(views, ({ error }) => Math.sqrt(1 + error));
  const partOf = ({ members }: Source, value: (k: number) => number): Float64Array =>
    pooledCopy(members.map(value));

  function times(x: Float64Array): Float64Array {
    const risks = prior.times(holdingsOf(views, x, prior.size));
    const image = new Float64Array(x.length);
    for (const source of sources) {
      const stakes = partOf(source, (k) => doubts[k] * x[k]);
      const errors = prior.times(holdingsOf(source.views, stakes, prior.size));
      for (const k of source.members) {
        image[k] = portfolioReturn(views[k], risks) + doubts[k] * portfolioReturn(views[k], errors);
      }
    }
    return image;
  }

  function roughInverse(b: Float64Array): Float64Array {
    const x = new Float64Array(b.length);
    for (const source of sources) {
      const part = source.factor.solve(partOf(source, (k) => b[k] / spreads[k]));
      for (let i = 0; i < part.length; i++) x[source.members[i]] = part[i] / spreads[source.members[i]];
    }
    return x;
  }

  return (b) => holding(prior.data, () => conjugateGradients(times, roughInverse, b, MOST_STEPS));
}

interface Source {
  /** Positions among all of the views. */
  readonly members: readonly number[];
  readonly views: readonly NoisyView[];
  /** Of its views' PΣPᵀ. */
  readonly factor: Factorisation;
}

function bySource(views: readonly NoisyView[]): number[][] {
  const members: number[][] = [];
  for (const [k, { source = 0 }] of views.entries()) {
    members[source] ??= [];
    members[source].push(k);
  }
  return members.filter(Boolean);
}
