import { BarOperator } from "./bar-operator.js";
import { AVERAGE, AVERAGE_CELLS, GAIN, LATEST, MOVEMENT, SEEN, STRENGTH_CELLS } from "./kernels/layout.js";
import type { Stretch } from "./signal-day.js";
import { allocateFilled, type SignalMemory } from "./signal-memory.js";

export class ExponentialAverage extends BarOperator {
  readonly #state: number;

  constructor(
    readonly memory: SignalMemory,
    symbols: number,
    readonly bars: number,
    readonly rate: number,
  ) {
    super();
    this.#state = allocateFilled(memory, symbols * AVERAGE_CELLS);
  }

  protected advance(output: Float64Array, { start, end }: Stretch, input: Float64Array): void {
    this.memory.run.advanceAverage(
      start,
      end,
      output.byteOffset,
      input.byteOffset,
      this.#state,
      this.bars,
      this.rate,
    );
  }

  restate(id: number, scale: number, shift: number): void {
    const { numbers } = this.memory;
    const at = this.#state / 8 + id * AVERAGE_CELLS;
    if (numbers[at + SEEN] > 0) numbers[at + AVERAGE] = numbers[at + AVERAGE] * scale + shift;
  }
}

export class RelativeStrength extends BarOperator {
  readonly #state: number;

  constructor(
    readonly memory: SignalMemory,
    symbols: number,
    readonly bars: number,
  ) {
    super();
    this.#state = allocateFilled(memory, symbols * STRENGTH_CELLS);
    for (let id = 0; id < symbols; id++)
      memory.numbers[this.#state / 8 + id * STRENGTH_CELLS + LATEST] = Number.NaN;
  }

  protected advance(output: Float64Array, { start, end }: Stretch, input: Float64Array): void {
    this.memory.run.advanceStrength(start, end, output.byteOffset, input.byteOffset, this.#state, this.bars);
  }

  restate(id: number, scale: number, shift: number): void {
    const { numbers } = this.memory;
    const at = this.#state / 8 + id * STRENGTH_CELLS;
    numbers[at + LATEST] = numbers[at + LATEST] * scale + shift;
    numbers[at + GAIN] *= scale;
    numbers[at + MOVEMENT] *= scale;
  }
}

/** True on a bar on which the first input is above the second, and was not on the bar before. */
export class Crossing extends BarOperator {
  /** By symbol id, how far it was above. Only the sign matters, so it needs no restating. */
  readonly #gaps: number;

  constructor(
    readonly memory: SignalMemory,
    symbols: number,
  ) {
    super();
    this.#gaps = allocateFilled(memory, symbols, Number.NaN);
  }

  protected advance(output: Float64Array, { start, end }: Stretch, a: Float64Array, b: Float64Array): void {
    this.memory.run.advanceCrossing(start, end, output.byteOffset, a.byteOffset, b.byteOffset, this.#gaps);
  }
}
