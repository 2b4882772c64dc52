import { InputError } from "../../core/errors.js";
import { type ForecastProblem, type ForecastTraining, type Origin, realisedTargets } from "../forecaster.js";
import { Adam } from "../tensor/adam.js";
import { type Graph, Tensor } from "../tensor/graph.js";
import { readWeights } from "../tensor/layers.js";
import { meanSquaredError } from "../tensor/losses.js";
import type { Network } from "./network.js";

const MAX_GRADIENT_NORM = 1;
const CHECKS = 8;
const MAX_VALIDATION_WINDOWS = 2048;
const PREDICTION_BATCH = 64;

export interface TrainingPlan {
  readonly windows: number;
  readonly batchSize: number;
  readonly learningRate: number;
  readonly weightDecay: number;
  readonly patience: number;
}

/** A network, with the graph that holds it. */
export interface Model {
  readonly graph: Graph;
  readonly network: Network;
  readonly inputRows: number;
}

function forward(
  { graph, network, inputRows }: Model,
  { series }: ForecastProblem,
  origins: readonly Origin[],
): Tensor {
  const { columns } = series[0];
  const windows = new Tensor(graph, origins.length * inputRows, columns);
  const { values } = windows;
  let next = 0;
  for (const origin of origins) {
    const { data, rows } = series[origin.series];
    if (origin.row + 1 < inputRows || origin.row >= rows) {
      throw new InputError(
        `Series ${origin.series} does not have ${inputRows} rows that end at row ${origin.row}.`,
      );
    }
    const end = (origin.row + 1) * columns;
    for (let at = end - inputRows * columns; at < end; at++) values[next++] = data[at];
  }
  return network.forward(windows);
}

/** Origins × targets. */
export function forecast(model: Model, problem: ForecastProblem, origins: readonly Origin[]): Float64Array {
  const forecasts = new Float64Array(origins.length * problem.targets.length);
  for (let first = 0; first < origins.length; first += PREDICTION_BATCH) {
    const batch = origins.slice(first, first + PREDICTION_BATCH);
    forecasts.set(
      model.graph.infer(() => forward(model, problem, batch)),
      first * problem.targets.length,
    );
  }
  return forecasts;
}

/** Batches without end, in a new order on each pass over the origins. */
function* batches({ random }: Graph, origins: readonly Origin[], size: number): Generator<Origin[], never> {
  const order = [...origins];
  for (;;) {
    random.shuffle(order);
    for (let first = 0; first + size <= order.length; first += size) yield order.slice(first, first + size);
  }
}

/**
 * 1 ÷ each target's mean square, so that a mean of returns, which varies little, counts as much as any other.
 * A target that hardly varies at all weighs no more than a mean of independent values would.
 */
function targetWeights(training: ForecastTraining): number[] {
  const { data, rows, columns } = realisedTargets(training, training.train);
  const squares = new Array<number>(columns).fill(0);
  for (let i = 0; i < data.length; i++) squares[i % columns] += data[i] ** 2;
  return squares.map((sum) => Math.min(rows / sum, training.horizon));
}

/**
 * Minimises the squared error with Adam, and returns the weights that did best on the validation origins.
 * They are scored after each pass over the training origins, and at least `CHECKS` times in a full schedule.
 * A warm start's own weights compete too, so a refit is never worse there than the fit before it.
 */
export function train(model: Model, training: ForecastTraining, schedule: TrainingPlan): Float32Array {
  const { graph, network } = model;
  const validation = graph.random.shuffle([...training.validation]).slice(0, MAX_VALIDATION_WINDOWS);
  const realised = realisedTargets(training, validation).data;
  const weights = targetWeights(training);
  const validationError = (): number =>
    forecast(model, training, validation).reduce(
      (sum, value, i) => sum + weights[i % weights.length] * (value - realised[i]) ** 2,
      0,
    );

  const batchSize = Math.min(schedule.batchSize, training.train.length);
  const steps = Math.ceil(schedule.windows / batchSize);
  const stepsToCheck = Math.ceil(Math.min(steps / CHECKS, training.train.length / batchSize));
  const source = batches(graph, training.train, batchSize);
  const adam = new Adam(network.parameters, {
    weightDecay: schedule.weightDecay,
    maxGradientNorm: MAX_GRADIENT_NORM,
  });

  let best = { weights: readWeights(network), error: training.previous ? validationError() : Infinity };
  for (let step = 1, staleChecks = 0; step <= steps && staleChecks < schedule.patience; step++) {
    const batch = source.next().value;
    const targets = realisedTargets(training, batch).data;
    graph.differentiate(() => meanSquaredError(forward(model, training, batch), targets, weights));
    adam.step(schedule.learningRate);
    if (step % stepsToCheck !== 0 && step < steps) continue;

    const error = validationError();
    if (!Number.isFinite(error)) {
      throw new InputError(
        "A network's error is not finite. Check that the series are, or lower learningRate.",
      );
    }
    staleChecks = error < best.error ? 0 : staleChecks + 1;
    if (staleChecks === 0) best = { weights: readWeights(network), error };
    training.onProgress?.(step / steps);
  }
  training.onProgress?.(1);
  return best.weights;
}
