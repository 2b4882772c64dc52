import { demean, removeExposures } from "../../market/signals/across.js";
import { copyVector, newVector } from "../../math/linalg/vector.js";
import { rankValues } from "../../math/ranks/ranks.js";
import { countItemsUpTo, mean } from "../../math/statistics.js";
import { finiteOrNull } from "../metrics.js";
import type { AlphaForecasts, Forecasts } from "./forecasts.js";
import { rankIc } from "./information-coefficient.js";
import { OverlappingSeries } from "./overlapping-mean.js";
import type { StudySettings } from "./study.js";

export interface OverlapFigures {
  /** By the other alphas' names: the mean rank correlation of its forecasts with their latest. */
  readonly correlations: Readonly<Record<string, number | null>>;
  /** The rank IC of what is left of its ranks after a regression on theirs. `null` for an alpha on its own. */
  readonly addedRankIc: number | null;
  readonly addedRankIcError: number | null;
}

/** Studies what one alpha has in common with the others, and what it adds to them. */
export class OverlapStudy {
  readonly #others: readonly AlphaForecasts[];
  readonly #correlations: readonly number[][];
  readonly #added: OverlappingSeries;
  readonly #byId: Float64Array;

  constructor(others: readonly AlphaForecasts[], horizonBars: number, settings: StudySettings) {
    this.#others = others;
    this.#correlations = others.map(() => []);
    this.#added = new OverlappingSeries(horizonBars);
    this.#byId = new Float64Array(settings.symbolCount);
  }

  add({ index, ids }: Forecasts, ranks: Float64Array, returns: Float64Array | undefined): void {
    if (this.#others.length === 0) return;
    const exposures = this.#others.map(({ updates }, other) => {
      const theirs = this.#readRanks(
        updates[countItemsUpTo(updates, (update) => update.index, index) - 1],
        ids,
      );
      this.#correlations[other].push(rankIc(ranks, theirs));
      for (let i = 0; i < theirs.length; i++) theirs[i] ||= 0;
      demean(theirs);
      return theirs;
    });
    // With so few symbols, the regression would leave nothing whatever the alphas said.
    if (!returns || ids.length <= exposures.length + 1) return;
    const residuals = copyVector(ranks);
    removeExposures([residuals, ...exposures]);
    const isRedundant = ranks.some(Boolean) && !residuals.some(Boolean);
    this.#added.add(index, isRedundant ? 0 : rankIc(rankValues(residuals), returns));
  }

  summarise(): OverlapFigures {
    const added = this.#added.estimate();
    const means = this.#correlations.map((values) => finiteOrNull(mean(values.filter(Number.isFinite))));
    return {
      correlations: Object.fromEntries(this.#others.map(({ name }, other) => [name, means[other]])),
      addedRankIc: finiteOrNull(added.mean),
      addedRankIcError: finiteOrNull(added.error),
    };
  }

  /** Another alpha's rank of each of `ids`; NaN where it has none. */
  #readRanks(update: Forecasts | undefined, ids: Int32Array): Float64Array {
    const byId = this.#byId.fill(Number.NaN);
    if (update) {
      const ranks = rankValues(update.values);
      for (let i = 0; i < ranks.length; i++) byId[update.ids[i]] = ranks[i];
    }
    const theirs = newVector(ids.length);
    for (let i = 0; i < ids.length; i++) theirs[i] = byId[ids[i]];
    return theirs;
  }
}
