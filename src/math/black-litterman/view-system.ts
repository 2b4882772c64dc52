import type { Covariance, Factorisation } from "../covariance/covariance.js";
import { FactorCovariance } from "../covariance/factor-covariance.js";
import { FullCovariance } from "../covariance/full-covariance.js";
import { conjugateGradients } from "../linalg/conjugate-gradients.js";
import { combinePortfolios, type Portfolio, portfolioReturn } from "../linalg/portfolios.js";
import { copyVector } from "../linalg/vector.js";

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
const FEW_VIEWS = 1500;
const MOST_STEPS = 1000;
/** Surer views may restate those of another source, which only a factorisation finds. */
const LEAST_ERROR = 1e-6;

/** PΣPᵀ + Ω: the covariance of what the views say. */
export function viewSystem(prior: Covariance, views: readonly NoisyView[]): Covariance {
  const errors = copyVector(views.map(({ error }) => error));
  if (views[0]?.source === undefined) return prior.project(views).plus(errors);
  const doubts = errors.map(Math.sqrt);
  const sources = bySource(views);
  // Only one source's errors can be kept as factors.
  const spread = sources.length === 1 ? prior.project(views) : prior.projectInFull(views);
  if (spread instanceof FactorCovariance) return spread.withErrors(doubts);
  const system = spread.toMatrix();
  for (const members of sources) {
    for (const k of members) {
      for (let i = 0, start = k * views.length, doubt = doubts[k]; i < members.length; i++) {
        system.data[start + members[i]] *= 1 + doubt * doubts[members[i]];
      }
    }
  }
  return new FullCovariance(system);
}

/**
 * Solves that system for many uncertain views from several sources, without forming it: by conjugate gradients,
 * from each source's own system. There is no solver where a source restates itself, and no solution where the
 * steps run out.
 */
export function iterativeSolver(
  prior: Covariance,
  views: readonly NoisyView[],
): ((b: Float64Array) => Float64Array | undefined) | undefined {
  if (views.length <= FEW_VIEWS || views.some(({ error }) => error < LEAST_ERROR)) return undefined;
  const groups = bySource(views);
  if (groups.length === 1) return undefined;
  const sources = groups.map((members): Source => {
    const own = members.map((k) => views[k]);
    return { members, views: own, factor: viewSystem(prior, own).factorise(RESTATED) };
  });
  if (sources.some(({ factor }) => factor.dependentRows.length > 0)) return undefined;
  const doubts = Float64Array.from(views, ({ error }) => Math.sqrt(error));

  function times(x: Float64Array): Float64Array {
    const risks = prior.times(combinePortfolios(views, x, prior.size));
    const image = new Float64Array(x.length);
    for (const { members, views: own } of sources) {
      const errors = prior.times(
        combinePortfolios(own, copyVector(members.map((k) => doubts[k] * x[k])), prior.size),
      );
      for (const k of members) {
        image[k] = portfolioReturn(views[k], risks) + doubts[k] * portfolioReturn(views[k], errors);
      }
    }
    return image;
  }

  function roughInverse(b: Float64Array): Float64Array {
    const x = new Float64Array(b.length);
    for (const { members, factor } of sources) {
      const part = factor.solve(copyVector(members.map((k) => b[k])));
      for (let i = 0; i < part.length; i++) x[members[i]] = part[i];
    }
    return x;
  }

  return (b) => conjugateGradients(times, roughInverse, b, MOST_STEPS);
}

interface Source {
  /** Positions among all of the views. */
  readonly members: readonly number[];
  readonly views: readonly NoisyView[];
  /** Of its own system. */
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
