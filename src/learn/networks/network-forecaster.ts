import { InputError } from "../../core/errors.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { Random } from "../../math/random.js";
import type { Forecaster, ForecastProblem, ForecastTraining, Origin } from "../forecaster.js";
import { Graph } from "../tensor/graph.js";
import { writeWeights } from "../tensor/layers.js";
import type { Network, NetworkShape } from "./network.js";
import type { NetworkOptions, Settled } from "./options.js";
import { forecast, type Model, train } from "./training.js";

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
  readonly #settings: Settled<NetworkOptions>;
  readonly #create: (graph: Graph, shape: NetworkShape) => Network;

  protected constructor(
    readonly name: string,
    settings: Settled<NetworkOptions>,
    create: (graph: Graph, shape: NetworkShape) => Network,
  ) {
    this.inputRows = settings.inputRows;
    this.settingsKey = JSON.stringify(settings);
    this.#settings = settings;
    this.#create = create;
  }

  fit(training: ForecastTraining<NetworkState>): NetworkState {
    const { previous, seed } = training;
    const { trainingWindows, refitWindows = trainingWindows / 4 } = this.#settings;
    const shape = this.#shapeOf(training);
    const model = this.#model(shape, new Random(this.name, seed, training.train.length), previous);
    const windows = previous ? refitWindows : trainingWindows;
    return { version: 1, shape, weights: train(model, training, { ...this.#settings, windows }) };
  }

  predict(state: NetworkState, problem: ForecastProblem, origins: readonly Origin[]): Matrix {
    const shape = problem.series.length > 0 ? this.#shapeOf(problem) : state.shape;
    const data = forecast(this.#model(shape, new Random(), state), problem, origins);
    return { rows: origins.length, columns: problem.targets.length, data };
  }

  #shapeOf({ series, horizon, targets }: ForecastProblem): NetworkShape {
    const plainTargets = targets.map(({ column, kind }) => ({ column, kind }));
    return { inputRows: this.inputRows, columns: series[0].columns, horizon, targets: plainTargets };
  }

  #model(shape: NetworkShape, random: Random, state?: NetworkState): Model {
    const graph = new Graph(random);
    const network = this.#create(graph, shape);
    if (state) {
      const size = network.parameters.reduce((sum, parameter) => sum + parameter.size, 0);
      if (state.weights.length !== size || JSON.stringify(state.shape) !== JSON.stringify(shape)) {
        throw new InputError(
          `This ${this.name} fit is for other columns, targets, horizon or options. Fit it afresh.`,
        );
      }
      writeWeights(network, state.weights);
    }
    return { graph, network, inputRows: this.inputRows };
  }
}
