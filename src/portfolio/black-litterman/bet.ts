import { type Cholesky, cholesky } from "../../math/cholesky.js";
import { dot } from "../../math/matrix.js";
import type { Equilibrium } from "./equilibrium.js";
import { NO_LEG, type View, viewCovariance } from "./view.js";

/** Correlations are scaled by this, so that duplicate columns and short windows still give a finite bet. */
const CORRELATION_KEPT = 0.98;
const REMEMBERED_STRUCTURES = 8;

/** The position that a set of views calls for: (PΣPᵀ)⁻¹ × their surprises, before risk aversion. */
export interface Bet {
  /** For each view. */
  readonly stakes: Float64Array;
  /** For each of the equilibrium's symbols. */
  readonly weights: Float64Array;
  /** The return a year that the views expect of it. That is its variance too, and its squared Sharpe ratio. */
  readonly claim: number;
  /** How many uncorrelated views these are worth: K² ÷ the sum of their squared correlations. */
  readonly breadth: number;
}

interface Structure {
  readonly factor: Cholesky;
  readonly breadth: number;
}

/** An alpha mostly repeats its subjects, and alphas share them, so the factorisations are kept. */
const structures = new WeakMap<Equilibrium, Map<string, Structure>>();

export function betOn(views: readonly View[], equilibrium: Equilibrium): Bet {
  const known = structures.get(equilibrium) ?? new Map<string, Structure>();
  structures.set(equilibrium, known);
  const key = views.map(({ long, short }) => long + (short + 1) * equilibrium.symbols.length).join();
  const structure = known.get(key) ?? structureOf(views, equilibrium);
  if (known.size >= REMEMBERED_STRUCTURES) known.clear();
  known.set(key, structure);

  const surprises = new Float64Array(views.map(({ surprise }) => surprise));
  const stakes = structure.factor.solve(surprises);
  const weights = new Float64Array(equilibrium.symbols.length);
  views.forEach(({ long, short }, i) => {
    weights[long] += stakes[i];
    if (short !== NO_LEG) weights[short] -= stakes[i];
  });
  return { stakes, weights, claim: dot(stakes, surprises), breadth: structure.breadth };
}

function structureOf(views: readonly View[], { covariance }: Equilibrium): Structure {
  const matrix = viewCovariance(covariance, views);
  const { data, rows: size } = matrix;
  const precisions = new Float64Array(views.map(({ variance }) => 1 / variance));
  let squares = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      squares += data[i * size + j] * data[i * size + j] * precisions[i] * precisions[j];
      if (i !== j) data[i * size + j] *= CORRELATION_KEPT;
    }
  }
  const factor = cholesky(matrix);
  if (!factor) throw new Error("A covariance shrunk towards its positive diagonal failed to factorise.");
  return { factor, breadth: size ** 2 / squares };
}
