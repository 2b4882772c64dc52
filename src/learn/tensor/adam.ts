import type { Tensor } from "./graph.js";

const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
const EPSILON = 1e-8;

interface AdamOptions {
  /** Decoupled, as in AdamW: each step scales the parameters by 1 − learning rate × this. Default 0. */
  readonly weightDecay?: number;
  /** Gradients are scaled down together so that their joint norm is at most this. */
  readonly maxGradientNorm: number;
}

/** Adam (Kingma and Ba, 2015; Loshchilov and Hutter, 2019). Tensors that no optimiser holds stay frozen. */
export class Adam {
  readonly #slots: readonly { parameter: Tensor; first: number; second: number }[];
  readonly #options: AdamOptions;
  #steps = 0;

  constructor(parameters: readonly Tensor[], options: AdamOptions) {
    this.#options = options;
    this.#slots = parameters.map((parameter) => {
      const { graph, size } = parameter;
      parameter.track();
      return { parameter, first: graph.zeros(size), second: graph.zeros(size) };
    });
  }

  /** Moves the parameters against the gradients summed since the last step, and clears those. */
  step(learningRate: number): void {
    const { weightDecay = 0, maxGradientNorm } = this.#options;
    let squares = 0;
    for (const { parameter } of this.#slots) {
      squares += parameter.graph.run.sumOfSquares(parameter.size, parameter.gradient);
    }
    const clip = Math.min(1, maxGradientNorm / Math.sqrt(squares));
    this.#steps++;
    const correction = Math.sqrt(1 - SECOND_DECAY ** this.#steps);
    const rate = (learningRate * correction) / (1 - FIRST_DECAY ** this.#steps);
    const factors = [
      clip,
      1 - FIRST_DECAY,
      1 - SECOND_DECAY,
      rate,
      EPSILON * correction,
      1 - learningRate * weightDecay,
    ];
    for (const { parameter, first, second } of this.#slots) {
      parameter.graph.run.adamStep(
        parameter.size,
        parameter.address,
        parameter.gradient,
        first,
        second,
        ...factors,
      );
    }
  }
}
