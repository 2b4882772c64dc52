import { InputError } from "../../core/errors.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { Random } from "../../math/random.js";
import type { Forecaster, ForecastProblem, ForecastTraining, Origin } from "../forecaster.js";
import { countWeights, writeWeights } from "../tensor/layers.js";
import { DataParallel } from "./data-parallel.js";
import type { NetworkShape } from "./network.js";
import type { NetworkOptions, Settled } from "./options.js";
import { type BuildNetwork, buildReplica, type NetworkSpec } from "./replica.js";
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

interface Job {
  readonly shape: NetworkShape;
  /** The weights to start from. Without them, `random` draws some. */
  readonly state?: NetworkState;
  readonly random?: Random;
  readonly windows: number;
  readonly batchSize?: number;
}

/** What the networks have in common: one model pooled over the series, trained by `train`. */
export abstract class NetworkForecaster implements Forecaster<NetworkState> {
  readonly inputRows: number;
  readonly settingsKey: string;
  readonly #settings: Settled<NetworkOptions>;
  readonly #build: BuildNetwork;

  protected constructor(
    readonly name: NetworkSpec["name"],
    settings: Settled<NetworkOptions>,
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
    const shape = this.#shapeOf(training);
    const random = new Random(this.name, seed, training.train.length);
    const windows = previous ? refitWindows : trainingWindows;
    const batchSize = Math.min(this.#settings.batchSize, training.train.length);
    const weights = this.#withModel({ shape, state: previous, windows, batchSize, random }, (model) =>
      train(model, training, { ...this.#settings, windows, batchSize }, random),
    );
    return { version: 1, shape, weights };
  }

  predict(state: NetworkState, problem: ForecastProblem, origins: readonly Origin[]): Matrix {
    const shape = problem.series.length > 0 ? this.#shapeOf(problem) : state.shape;
    const data = this.#withModel({ shape, state, windows: origins.length }, (model) =>
      model.forecast(problem.series, origins),
    );
    return { rows: origins.length, columns: problem.targets.length, data };
  }

  #shapeOf({ series, horizon, targets }: ForecastProblem): NetworkShape {
    const plainTargets = targets.map(({ column, kind }) => ({ column, kind }));
    return { inputRows: this.inputRows, columns: series[0].columns, horizon, targets: plainTargets };
  }

  #withModel<Result>(job: Job, work: (model: DataParallel) => Result): Result {
    const { shape, state, windows, batchSize = 0, random } = job;
    const spec = { name: this.name, shape, settings: this.#settings };
    const replica = buildReplica(this.#build, shape, random);
    if (state) {
      const size = countWeights(replica.network);
      if (state.weights.length !== size || JSON.stringify(state.shape) !== JSON.stringify(shape)) {
        throw new InputError(
          `This ${this.name} fit is for other columns, targets, horizon or options. Fit it afresh.`,
        );
      }
      writeWeights(replica.network, state.weights);
    }
    const threads = windows < WINDOWS_WORTH_THREADS ? 1 : (this.#settings.threads ?? defaultThreads());
    const model = new DataParallel(replica, spec, batchSize, threads);
    try {
      return work(model);
    } finally {
      model.close();
    }
  }
}
