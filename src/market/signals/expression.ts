import type { Market } from "../../data/market.js";
import type { SignalDay } from "./signal-day.js";
import type { SignalMemory } from "./signal-memory.js";
import type { Unit } from "./units.js";

/** One step of a signal, at work on one market. Its columns have a value for each symbol id, and lie in the run's memory. */
export interface Operator {
  /** Writes today's column into `output`, which still holds the last one. */
  update(output: Float64Array, inputs: readonly Float64Array[], day: SignalDay): void;
  /** Turns each value x that it remembers of one input and symbol into `scale` × x + `shift`. */
  restate?(id: number, scale: number, shift: number, input: number): void;
}

interface Definition {
  /** The operation and its settings. */
  readonly name: string;
  readonly inputs: readonly Expression[];
  readonly unit: Unit;
  /** Set for a step that remembers, and so must see every day: how many bars pass before its first value. */
  readonly lookbackBars?: number;
  /** Set for a step that reads earlier bars from the market, and so needs no memory: how far back it reads. */
  readonly delayBars?: number;
  /** Set where its value of some bars ago can be had without remembering it. */
  readonly lagged?: (bars: number) => Expression;
  /** Whether it reads the day's universe. */
  readonly isAcross?: boolean;
  /** Set where it is the same on every day and for every symbol. */
  readonly constant?: number;
  readonly start: (market: Market, memory: SignalMemory) => Operator;
}

export interface Expression extends Definition {
  /** The same for expressions that were built alike, which is how stages come to share them. */
  readonly id: number;
  readonly warmUpBars: number;
  /** Whether it or any step below it reads the universe. */
  readonly needsUniverse: boolean;
}

const ids = new Map<string, number>();

export function defineExpression(definition: Definition): Expression {
  const { name, inputs, delayBars = 0, lookbackBars = delayBars, isAcross = false } = definition;
  const key = `${name}(${inputs.map(({ id }) => id)})`;
  if (!ids.has(key)) ids.set(key, ids.size);
  return {
    ...definition,
    id: ids.get(key) as number,
    warmUpBars: Math.max(1, ...inputs.map(({ warmUpBars }) => warmUpBars)) + lookbackBars,
    needsUniverse: isAcross || inputs.some(({ needsUniverse }) => needsUniverse),
  };
}
