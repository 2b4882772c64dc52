import { stepStates } from "../../learn/hmm/forecast.js";
import { maximiseHmm } from "../../learn/hmm/hmm.js";
import { HmmPaths } from "../../learn/hmm/paths.js";
import { fromRows } from "../../math/linalg/matrix.js";
import type { Random } from "../../math/random.js";
import type { Asset } from "./assets.js";
import { lastDays, type RegimeState, statesOn, weakPrior } from "./regimes.js";

/** Joint paths from today on. Assets keep their own means and variances, and take each state's correlations. */
export function simulatePaths(
  regimes: RegimeState,
  assets: readonly Asset[],
  paths: number,
  random: Random,
): HmmPaths {
  const { model, probabilities, transitionCounts } = regimes;
  const size = assets.length;
  const days = Math.min(probabilities.columns, ...assets.map(({ returns }) => returns.length));
  const joint = maximiseHmm(
    fromRows(assets.map(({ returns }) => returns.subarray(-days))),
    { probabilities: lastDays(probabilities, days), transitionCounts },
    weakPrior(size),
  );
  const covariances = joint.covariances.map(({ data }, state) => {
    const scales = assets.map(({ variances }, i) => Math.sqrt(variances[state] / data[i * (size + 1)]));
    const scaled = data.map((value, at) => value * scales[Math.floor(at / size)] * scales[at % size]);
    return { rows: size, columns: size, data: scaled };
  });
  const means = fromRows(covariances.map((_, state) => assets.map((asset) => asset.means[state])));
  const start = stepStates(statesOn(probabilities), model.transitions);
  return new HmmPaths({ start, transitions: model.transitions, means, covariances }, paths, random);
}
