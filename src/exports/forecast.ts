export { ForecastAlpha, HybridAlpha, type HybridAlphaOptions } from "../alphas/forecast/forecast-alpha.js";
export type { ForecastAlphaOptions } from "../alphas/forecast/options.js";
export type { ForecastFactor } from "../alphas/forecast/user-factor.js";
export { ArimaForecaster, type ArimaOptions } from "../learn/arima/arima-forecaster.js";
export type { BoostingOptions } from "../learn/boosting/boosting.js";
export {
  type Forecaster,
  type ForecastProblem,
  type ForecastTraining,
  type Origin,
  realisedTargets,
} from "../learn/forecaster.js";
export type { Matrix } from "../math/matrix.js";
export {
  type ForecastErrorOptions,
  type ForecastErrors,
  forecastErrors,
} from "../research/forecast-errors.js";
