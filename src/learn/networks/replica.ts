import { Random } from "../../math/random.js";
import { Graph, type Tensor } from "../tensor/graph.js";
import { meanSquaredError } from "../tensor/losses.js";
import { takeGradients, writeWeights } from "../tensor/weights.js";
import type { Network, NetworkShape } from "./network.js";
import { cutShards, type SharedBatch } from "./shared-batch.js";

/** Plain data from which any thread can build the same network. */
export interface NetworkSpec {
  readonly name: "lstm" | "informer" | "itransformer";
  readonly shape: NetworkShape;
  readonly settings: object;
}

export type BuildNetwork = (graph: Graph, shape: NetworkShape) => Network;

/** One thread's copy of a network. */
export interface Replica {
  readonly graph: Graph;
  readonly network: Network;
  readonly shape: NetworkShape;
}

export function buildReplica(build: BuildNetwork, shape: NetworkShape, random = new Random()): Replica {
  const graph = new Graph(random);
  const network = build(graph, shape);
  for (const parameter of network.parameters) parameter.track();
  return { graph, network, shape };
}

/** Writes one shard's forecasts, or its loss and gradient, into the batch. They depend on nothing but the batch. */
export function runShard({ graph, network, shape }: Replica, batch: SharedBatch, shard: number): void {
  const { inputRows, columns } = shape;
  const [count, isTraining, seed] = batch.task;
  const { first, end } = cutShards(count)[shard];
  const windows = batch.windows.subarray(first * inputRows * columns, end * inputRows * columns);
  const targets = batch.targets.subarray(first * shape.targets.length, end * shape.targets.length);
  const forward = (): Tensor => network.forward(graph.tensor((end - first) * inputRows, columns, windows));
  writeWeights(network, batch.weights);
  if (!isTraining) {
    targets.set(graph.infer(forward));
    return;
  }
  graph.random = new Random(seed, shard);
  batch.losses[shard] = graph.differentiate(() => meanSquaredError(forward(), targets, batch.targetWeights));
  takeGradients(network, batch.gradients[shard]);
}
