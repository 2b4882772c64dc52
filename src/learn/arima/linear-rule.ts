import { remember } from "../../core/remember.js";
import { mean } from "../../math/statistics.js";
import type { ForecastTarget } from "../forecaster.js";
import { type ArimaModel, arimaPredictor } from "./arima.js";

/** A forecast is a constant plus a weighted sum of the window's values. */
interface Rule {
  readonly constant: number;
  readonly weights: Float64Array;
}

const rules = new WeakMap<ArimaModel, Map<string, Rule>>();

/** Each weight is the forecast from a window with a single 1, so the filter runs once a model, not once a forecast. */
export function linearRule(
  model: ArimaModel,
  rows: number,
  horizon: number,
  kind: ForecastTarget["kind"],
): Rule {
  const known = remember(rules, model, () => new Map<string, Rule>());
  const key = `${rows} ${horizon} ${kind}`;
  let rule = known.get(key);
  if (rule) return rule;
  const zero = new Float64Array(rows);
  const summary = (path: Float64Array): number => (kind === "mean" ? mean(path) : path[horizon - 1]);
  const centred = arimaPredictor({ ...model, mean: 0 }, rows);
  rule = {
    constant: summary(arimaPredictor(model, rows)(zero, horizon)),
    weights: zero.map((_, i) => summary(centred(zero.with(i, 1), horizon))),
  };
  known.set(key, rule);
  return rule;
}
