import { newVector } from "./vector.js";
import type { Linalg } from "./workspace.js";

/** Weights on a few different assets: one row of a sparse matrix P. */
export interface Portfolio {
  readonly assets: readonly number[];
  readonly weights: readonly number[];
}

/** pᵀr. */
export function portfolioReturn({ assets, weights }: Portfolio, returns: ArrayLike<number>): number {
  let total = 0;
  for (let leg = 0; leg < assets.length; leg++) total += weights[leg] * returns[assets[leg]];
  return total;
}

/** Pᵀx: the weight of each of `size` assets, given a stake in each portfolio. */
export function combinePortfolios(
  portfolios: readonly Portfolio[],
  stakes: Float64Array,
  size: number,
): Float64Array {
  const holdings = newVector(size);
  for (let k = 0; k < portfolios.length; k++) {
    const { assets, weights } = portfolios[k];
    for (let leg = 0; leg < assets.length; leg++) holdings[assets[leg]] += weights[leg] * stakes[k];
  }
  return holdings;
}

/** Whether P is the identity of that size. */
export function isEachAsset(portfolios: readonly Portfolio[], size: number): boolean {
  return (
    portfolios.length === size &&
    portfolios.every(({ assets, weights }, k) => assets.length === 1 && assets[0] === k && weights[0] === 1)
  );
}

/** Copies P into the kernels' memory as a list of legs. An empty portfolio gets one of no weight. */
export function placeLegs(kernels: Linalg, portfolios: readonly Portfolio[]): number {
  let count = 0;
  for (const { assets } of portfolios) count += assets.length || 1;
  const address = kernels.allocate(16 * count);
  const numbers = kernels.f64(address, 2 * count).fill(0);
  const integers = kernels.i32(address, 4 * count);
  let at = 0;
  for (const { assets, weights } of portfolios) {
    for (let leg = 0; leg < assets.length; leg++) {
      numbers[2 * (at + leg)] = weights[leg];
      integers[4 * (at + leg) + 2] = assets[leg];
    }
    at += assets.length || 1;
    integers[4 * at - 1] = 1;
  }
  return address;
}
