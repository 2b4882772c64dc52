// A layer's parameters as one flat array, in which they are stored and passed between threads.
import { sum } from "../../math/statistics.js";
import { requireShape, type Tensor } from "./graph.js";
import type { Layer } from "./layers.js";

export function countWeights({ parameters }: Layer): number {
  return sum(parameters.map(({ size }) => size));
}

/** Visits each parameter with its own part of `flat`, which holds a number for every weight, end to end. */
function eachPart(
  layer: Layer,
  flat: Float32Array,
  visit: (parameter: Tensor, part: Float32Array) => void,
): void {
  requireShape(flat.length === countWeights(layer), "the number of weights");
  let next = 0;
  for (const parameter of layer.parameters) {
    visit(parameter, flat.subarray(next, next + parameter.size));
    next += parameter.size;
  }
}

/** A copy of all of a layer's parameters, end to end. */
export function readWeights(
  layer: Layer,
  into: Float32Array = new Float32Array(countWeights(layer)),
): Float32Array {
  eachPart(layer, into, ({ values }, part) => part.set(values));
  return into;
}

/** The inverse of `readWeights`. */
export function writeWeights(layer: Layer, weights: Float32Array): void {
  eachPart(layer, weights, ({ values }, part) => values.set(part));
}

/** Copies the parameters' gradients out, end to end, and clears them. */
export function takeGradients(layer: Layer, into: Float32Array): void {
  eachPart(layer, into, ({ graph, gradient, size }, part) => {
    const values = graph.kernels.f32(gradient, size);
    part.set(values);
    values.fill(0);
  });
}

/** Adds `scale` times what `takeGradients` gave to the parameters' gradients. */
export function addGradients(layer: Layer, scale: number, gradients: Float32Array): void {
  eachPart(layer, gradients, ({ graph, gradient, size }, part) =>
    graph.kernels.scoped(() => graph.run.addInto(size, scale, graph.tensor(1, size, part).address, gradient)),
  );
}
