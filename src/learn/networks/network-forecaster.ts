import { InputError } from "../../core/errors.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { Random } from "../../math/random.js";
import type { Forecaster, ForecastProblem, ForecastTraining, Origin } from "../forecaster.js";
import { countWeights, writeWeights } from "../tensor/weights.js";
import { DataParallel } from "./data-parallel.js";
import type { NetworkShape } from "./network.js";
import type { NetworkOptions, WithDefaults } from "./options.js";
import { type BuildNetwork, buildReplica, type NetworkSpec, type Replica } from "./replica.js";
import { defaultThreads } from "./replica-threads.js";
import { train } from "./training.js";

/** Less work than this is over before another thread could join in. */
const WINDOWS_WORTH_THREADS = 2048;

/** A fitted network. */
export interface NetworkState {
  readonly version: 1;
  /** The problem that it was fitted to. */
  readonly shape: NetworkShape;
  readonly weights: Float32Array;
}

/** What the networks have in common: one model pooled over the series, trained by `train`. */
export abstract class NetworkForecaster implements Forecaster<NetworkState> {
  readonly inputRows: number;
  readonly settingsKey: string;
  readonly #settings: WithDefaults<NetworkOptions>;
  readonly #build: BuildNetwork;
  /** The last that `predict` used. Building one costs more than a day's forecasts. */
  #predictor?: Replica;

  protected constructor(
    readonly name: NetworkSpec["name"],
    settings: WithDefaults<NetworkOptions>,
    build: BuildNetwork,
  ) {
    this.inputRows = settings.inputRows;
    this.settingsKey = JSON.stringify({ ...settings, threads: undefined });
    this.#settings = settings;
    this.#build = build;
  }

  fit(training: ForecastTraining<NetworkState>): NetworkState {
    const { previous, seed } = training;
    const { trainingWindows, refitWindows = trainingWindows / 4 } = this.#settings;
    const shape = this.#measure(training);
    const random = new Random(this.name, seed, training.train.length);
    const windows = previous ? refitWindows : trainingWindows;
    const batchSize = Math.min(this.#settings.batchSize, training.train.length);
    const replica = buildReplica(this.#build, shape, random);
    if (previous) this.#load(replica, previous);
    const weights = this.#inParallel(replica, windows, batchSize, (model) =>
      train(model, training, { ...this.#settings, windows, batchSize }, random),
    );
    return { version: 1, shape, weights };
  }

  predict(state: NetworkState, problem: ForecastProblem, origins: readonly Origin[]): Matrix {
    const shape = problem.series.length > 0 ? this.#measure(problem) : state.shape;
    if (!this.#predictor || !isSameShape(this.#predictor.shape, shape)) {
      this.#predictor = buildReplica(this.#build, shape);
    }
    this.#load(this.#predictor, state);
    const data = this.#inParallel(this.#predictor, origins.length, 0, (model) =>
      model.forecast(problem.series, origins),
    );
    return { rows: origins.length, columns: problem.targets.length, data };
  }

  #measure({ series, horizon, targets }: ForecastProblem): NetworkShape {
    const plainTargets = targets.map(({ column, kind }) => ({ column, kind }));
    return { inputRows: this.inputRows, columns: series[0].columns, horizon, targets: plainTargets };
  }

  #load({ network, shape }: Replica, state: NetworkState): void {
    if (state.weights.length !== countWeights(network) || !isSameShape(state.shape, shape)) {
      throw new InputError(
        `This ${this.name} fit is for other columns, targets, horizon or options. Fit it afresh.`,
      );
    }
    writeWeights(network, state.weights);
  }

  /** `windows` is how many the whole of `work` reads, and `batchSize` how many a step of its training does. */
  #inParallel<Result>(
    replica: Replica,
    windows: number,
    batchSize: number,
    work: (model: DataParallel) => Result,
  ): Result {
    const spec = { name: this.name, shape: replica.shape, settings: this.#settings };
    const threads = windows < WINDOWS_WORTH_THREADS ? 1 : (this.#settings.threads ?? defaultThreads());
    const model = new DataParallel(replica, spec, batchSize, threads);
    try {
      return work(model);
    } finally {
      model.close();
    }
  }
}

function isSameShape(one: NetworkShape, other: NetworkShape): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
