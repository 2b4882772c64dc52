import {
  ArimaForecaster,
  backtest,
  EqualWeight,
  InformerForecaster,
  ITransformerForecaster,
  LstmForecaster,
  marketFromArrays,
  Random,
  Strategy,
} from "credence";

export function smallForecasters(trainingWindows) {
  const network = { trainingWindows, inputRows: 4, width: 8, learningRate: 0.01, threads: 1 };
  return [
    new ArimaForecaster({ order: { p: 1, d: 0, q: 0 }, inputRows: 16 }),
    new LstmForecaster(network),
    new InformerForecaster({ ...network, inputRows: 8, layers: 1 }),
    new ITransformerForecaster({ ...network, layers: 1 }),
  ];
}

/** Closes whose daily return is `carry` × the one before, plus noise of deviation `noise`. */
export function closes(name, bars, carry = 0, noise = 0.01) {
  const random = new Random(name);
  let [close, move] = [100, 0];
  return Array.from({ length: bars }, () => {
    move = carry * move + noise * random.normal();
    close *= 1 + move;
    return close;
  });
}

export const plantedMarket = (bars, carry) =>
  marketFromArrays(Object.fromEntries(["A", "B", "C", "D"].map((name) => [name, closes(name, bars, carry)])));

export function run(alpha, market, { rebalance = 5, ...options } = {}) {
  class Views extends Strategy {
    alphas = [alpha];
    portfolio = new EqualWeight();
    rebalance = rebalance;
  }
  return backtest(Views, { market, ...options });
}

/** Forecasts that each column stays as it is, and keeps what it was asked. Its state is the fit's number. */
export function spy(settingsKey) {
  const fits = [];
  const predictions = [];
  return {
    name: "spy",
    inputRows: 3,
    settingsKey,
    fits,
    predictions,
    fit: (training) => fits.push(training),
    predict(_, { series, targets }, origins) {
      predictions.push(origins);
      const values = origins.flatMap((origin) => {
        const { data, columns } = series[origin.series];
        return targets.map(({ column }) => data[origin.row * columns + column]);
      });
      return { rows: origins.length, columns: targets.length, data: Float64Array.from(values) };
    },
  };
}
