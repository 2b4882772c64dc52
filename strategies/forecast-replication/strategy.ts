import {
  type AlphaModel,
  ArimaForecaster,
  BlackLitterman,
  ForecastAlpha,
  type Forecaster,
  HybridAlpha,
  InformerForecaster,
  InputError,
  ITransformerForecaster,
  LstmForecaster,
  Strategy,
} from "credence";

const FORECASTERS: readonly Forecaster[] = [
  new ArimaForecaster(),
  new LstmForecaster(),
  new InformerForecaster(),
  new ITransformerForecaster(),
];

export const MODELS: readonly string[] = FORECASTERS.flatMap(({ name }) => [
  `${name}-forecast`,
  `${name}-hybrid`,
]);

function alphaNamed(model: string, horizonBars: number): AlphaModel {
  const forecaster = FORECASTERS.find(({ name }) => model.startsWith(`${name}-`));
  if (!forecaster || !MODELS.includes(model)) {
    throw new InputError(`There is no model "${model}". Choose from ${MODELS.join(", ")}.`);
  }
  const Alpha = model.endsWith("-hybrid") ? HybridAlpha : ForecastAlpha;
  return new Alpha({ forecaster, horizonBars, windowBars: Infinity });
}

/** One portfolio of Ran et al. (2026): a model's forecasts are Black-Litterman views, taken as stated. */
export default class ForecastViews extends Strategy {
  readonly rebalance = this.parameter("holdingBars", 20);
  readonly alphas = [alphaNamed(this.parameter("model", "arima-hybrid"), this.rebalance)];
  readonly portfolio = new BlackLitterman({ calibrate: false, recordBars: 0, maxTrackingError: Infinity });
}
