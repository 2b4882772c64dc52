import { BarOperator } from "./bar-operator.js";
import { BETA, COMOMENT_CELLS, CORRELATION, DEVIATION, XX } from "./kernels/layout.js";
import type { Stretch } from "./signal-day.js";
import { allocateFilled, type SignalMemory } from "./signal-memory.js";
import { WindowOperator, Windows } from "./windows.js";

/** Running sums gather rounding errors, so they are added up afresh whenever a ring has come round this often. */
const TURNS = 4;

const isDue = (step: number, bars: number): number => +(step % (TURNS * bars) === 0);

/** A window's sum, or its mean. */
export class RollingSum extends WindowOperator {
  readonly #divisor: number;
  /** Its first column is the sums. */
  readonly #state: number;

  constructor(memory: SignalMemory, symbols: number, bars: number, isMean: boolean) {
    super(memory, symbols, bars);
    this.#divisor = isMean ? bars : 1;
    this.#state = allocateFilled(memory, 3 * symbols);
  }

  protected advance(output: Float64Array, { start, end, step }: Stretch, input: Float64Array): void {
    const { memory, address, symbols, bars } = this.windows;
    memory.run.advanceSum(
      start,
      end,
      this.windows.row(step),
      isDue(step, bars),
      output.byteOffset,
      input.byteOffset,
      address,
      symbols,
      bars,
      this.#state,
      this.#divisor,
    );
  }

  override restate(id: number, scale: number, shift: number): void {
    super.restate(id, scale, shift);
    this.windows.memory.numbers[this.#state / 8 + id] = Number.NaN;
  }
}

const COMOMENTS = { deviation: DEVIATION, correlation: CORRELATION, beta: BETA };
export type Comoment = keyof typeof COMOMENTS;

/** The sample deviation of one input, or the correlation of two, or the slope of the first on the second. */
export class RollingComoment extends BarOperator {
  readonly #statistic: number;
  readonly #x: Windows;
  readonly #y: Windows;
  readonly #state: number;

  constructor(memory: SignalMemory, symbols: number, bars: number, statistic: Comoment) {
    super();
    this.#statistic = COMOMENTS[statistic];
    this.#x = new Windows(memory, symbols, bars);
    this.#y = statistic === "deviation" ? this.#x : new Windows(memory, symbols, bars);
    this.#state = allocateFilled(memory, symbols * COMOMENT_CELLS);
  }

  protected advance(
    output: Float64Array,
    { start, end, step }: Stretch,
    xs: Float64Array,
    ys: Float64Array,
  ): void {
    const { memory, address, symbols, bars } = this.#x;
    memory.run.advanceComoment(
      start,
      end,
      this.#x.row(step),
      isDue(step, bars),
      output.byteOffset,
      xs.byteOffset,
      ys.byteOffset,
      address,
      this.#y.address,
      symbols,
      bars,
      this.#state,
      this.#statistic,
    );
  }

  restate(id: number, scale: number, shift: number, input: number): void {
    (input === 0 ? this.#x : this.#y).restate(id, scale, shift);
    this.#x.memory.numbers[this.#state / 8 + id * COMOMENT_CELLS + XX] = Number.NaN;
  }
}
