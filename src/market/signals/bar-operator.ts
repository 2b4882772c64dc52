import type { Operator } from "./expression.js";
import type { SignalDay, Stretch } from "./signal-day.js";

/** A step that moves on with each symbol's own bars. A symbol with no new bar keeps its last value. */
export abstract class BarOperator implements Operator {
  update(output: Float64Array, inputs: readonly Float64Array[], { stretches }: SignalDay): void {
    for (let i = 0; i < stretches.length; i++)
      this.advance(output, stretches[i], inputs[0], inputs[inputs.length - 1]);
  }

  /** `other` is the second input, or the first again. */
  protected abstract advance(
    output: Float64Array,
    stretch: Stretch,
    input: Float64Array,
    other: Float64Array,
  ): void;
}
