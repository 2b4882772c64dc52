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

/** Forecasts the training mean for every stock on every day: what the views do with no forecasting at all. */
const CONSTANT: Forecaster<null> = {
  name: "constant",
  inputRows: 1,
  fit: () => null,
  predict: (_state, { targets }, origins) => ({
    rows: origins.length,
    columns: targets.length,
    data: new Float64Array(origins.length * targets.length),
  }),
};

export const MODELS: readonly string[] = alphasFor(1).map(({ name }) => name);

function alphasFor(horizonBars: number): AlphaModel[] {
  const options = { horizonBars, windowBars: Infinity };
  return [
    ...FORECASTERS.flatMap((forecaster) => [
      new ForecastAlpha({ forecaster, ...options }),
      new HybridAlpha({ forecaster, ...options }),
    ]),
    new ForecastAlpha({ forecaster: CONSTANT, ...options }),
  ];
}

function alphaNamed(model: string, horizonBars: number): AlphaModel {
  const alpha = alphasFor(horizonBars).find(({ name }) => name === model);
  if (!alpha) throw new InputError(`There is no model "${model}". Choose from ${MODELS.join(", ")}.`);
  return alpha;
}

/** One portfolio of Ran et al. (2026): a model's forecasts are Black-Litterman views, taken as stated. */
export default class ForecastViews extends Strategy {
  readonly rebalance = this.parameter("holdingBars", 20);
  readonly alphas = [alphaNamed(this.parameter("model", "arima-hybrid"), this.rebalance)];
  readonly portfolio = new BlackLitterman({
    calibrate: false,
    recordBars: 0,
    maxTrackingError: Infinity,
    covariance: "ledoit-wolf",
    noTradeBand: false,
  });
}
