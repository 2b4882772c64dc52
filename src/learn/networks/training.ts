import { InputError } from "../../core/errors.js";
import type { Random } from "../../math/random.js";
import { type ForecastTraining, type Origin, realisedTargets } from "../forecaster.js";
import { Adam } from "../tensor/adam.js";
import { readWeights } from "../tensor/weights.js";
import type { DataParallel } from "./data-parallel.js";

const MAX_GRADIENT_NORM = 1;
const CHECKS = 8;
const MAX_VALIDATION_WINDOWS = 2048;

interface TrainingPlan {
  readonly windows: number;
  /** At most the number of training origins. */
  readonly batchSize: number;
  readonly learningRate: number;
  readonly weightDecay: number;
  readonly patience: number;
}

/** Batches without end, in a new order on each pass over the origins. */
function* batches(random: Random, origins: readonly Origin[], size: number): Generator<Origin[], never> {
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
function weighTargets(training: ForecastTraining): number[] {
  const { data, rows, columns } = realisedTargets(training, training.train);
  const squares = new Array<number>(columns).fill(0);
  for (let i = 0; i < data.length; i++) squares[i % columns] += data[i] ** 2;
  return squares.map((sum) => Math.min(rows / sum, training.horizon));
}

/**
 * Minimises the squared error with Adam, and returns the weights that did best on the validation origins.
 * They are scored after each pass over the training origins, and at least `CHECKS` times if training does not stop early.
 * A warm start's own weights compete too, so a refit is never worse there than the fit before it.
 */
export function train(
  model: DataParallel,
  training: ForecastTraining,
  plan: TrainingPlan,
  random: Random,
): Float32Array {
  const { network } = model.replica;
  const { series } = training;
  const validation = random.shuffle([...training.validation]).slice(0, MAX_VALIDATION_WINDOWS);
  const realised = realisedTargets(training, validation).data;
  const targetWeights = weighTargets(training);
  const validationError = (): number =>
    model
      .forecast(series, validation)
      .reduce(
        (sum, value, i) => sum + targetWeights[i % targetWeights.length] * (value - realised[i]) ** 2,
        0,
      );

  const { batchSize } = plan;
  const steps = Math.ceil(plan.windows / batchSize);
  const stepsToCheck = Math.ceil(Math.min(steps / CHECKS, training.train.length / batchSize));
  const source = batches(random, training.train, batchSize);
  const adam = new Adam(network.parameters, {
    weightDecay: plan.weightDecay,
    maxGradientNorm: MAX_GRADIENT_NORM,
  });

  let best = { weights: readWeights(network), error: training.previous ? validationError() : Infinity };
  for (let step = 1, staleChecks = 0; step <= steps && staleChecks < plan.patience; step++) {
    const origins = source.next().value;
    const targets = realisedTargets(training, origins).data;
    model.differentiate(series, { origins, targets, targetWeights, seed: random.integer(2 ** 32) });
    adam.step(plan.learningRate);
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
