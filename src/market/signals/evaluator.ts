import { InputError } from "../../core/errors.js";
import type { Market } from "../../data/market.js";
import { Kernels } from "../../math/wasm.js";
import { defineExpression, type Expression, type Operator } from "./expression.js";
import { SignalDay } from "./signal-day.js";
import { allocateFilled, type SignalMemory } from "./signal-memory.js";
import { isAdjusted, PURE } from "./units.js";
import { UniverseRecord } from "./universe-record.js";

/** More different signals than this in one run are being built afresh at every bar. */
const MOST_SIGNALS = 2000;
const FEWEST_KEPT_DAYS = 32;

const NO_VALUES = new Float64Array(0);

interface Node {
  readonly expression: Expression;
  readonly operator: Operator;
  readonly address: number;
  /** Views of the memory: its own column, and those of its inputs. */
  values: Float64Array;
  columns: readonly Float64Array[];
  /** Whether its universe is all the candidates. */
  readonly isSelecting: boolean;
  readonly isAcross: boolean;
  readonly restates: boolean;
  inputs: readonly Node[];
  /** The calendar index that `values` is for. */
  index: number;
}

/** Keeps its input's columns of the last `days` days, as they were. */
class Recorder implements Operator {
  readonly #columns: Float64Array[] = [];

  constructor(readonly days: number) {}

  update(_: Float64Array, [input]: readonly Float64Array[], { index }: SignalDay): void {
    this.#columns[index % this.days] ??= new Float64Array(input.length);
    this.#columns[index % this.days].set(input);
  }

  column(index: number): Float64Array {
    return this.#columns[index % this.days];
  }
}

/**
 * Computes the signals of one run, a day at a time and for all symbols at once. It holds each step's window and
 * nothing older. Steps that remember see every day from the data's first, and the rest only the days that are read.
 */
export class SignalEvaluator {
  readonly universe: UniverseRecord;
  readonly #market: Market;
  readonly #nodes = new Map<number, Node>();
  /** Inputs come before the steps that use them. */
  readonly #remembering: Node[] = [];
  readonly #recorders = new Map<number, Expression>();
  #memory: SignalMemory | undefined;
  #day: SignalDay | undefined;
  /** The step that was last read. Stages mostly read one signal for symbol after symbol. */
  #latest: Node | undefined;
  /** The latest calendar index that has been read. Every step that remembers has seen the days before it. */
  #today = 0;
  #signalCount = 0;

  constructor(market: Market, universe = new UniverseRecord(market)) {
    this.#market = market;
    this.universe = universe;
  }

  /** The values by symbol id at a calendar index. They are not a copy, and hold until the next read. */
  read(expression: Expression, index: number): Float64Array {
    if (index < this.#today) return this.recall(expression, index, index)[0];
    return this.#compute(expression, index).values;
  }

  /** The columns from one calendar index to another, both included. */
  recall(expression: Expression, first: number, last: number): Float64Array[] {
    const today = Math.max(last, this.#today);
    const key = this.#key(expression);
    let recorder = this.#recorders.get(key);
    if (!recorder || (recorder.lookbackBars as number) <= today - first) {
      const days = 2 ** Math.ceil(Math.log2(Math.max(today - first + 1, FEWEST_KEPT_DAYS)));
      const start = (): Operator => new Recorder(days);
      recorder = defineExpression({
        name: `keep ${days}`,
        inputs: [expression],
        unit: PURE,
        lookbackBars: days,
        start,
      });
      this.#recorders.set(key, recorder);
    }
    const kept = this.#compute(recorder, today).operator as Recorder;
    return Array.from({ length: last + 1 - first }, (_, day) => kept.column(first + day));
  }

  /** Gives the memory back for another run to use. A signal that is read afterwards is worked out again. */
  release(): void {
    this.#memory?.giveBack();
    this.#memory = this.#latest = undefined;
    this.#nodes.clear();
    this.#recorders.clear();
    this.#remembering.length = this.#today = this.#signalCount = 0;
  }

  #key({ id, needsUniverse }: Expression): number {
    return 2 * id + (needsUniverse && this.universe.isSelecting ? 1 : 0);
  }

  #compute(expression: Expression, index: number): Node {
    const latest = this.#latest;
    const isKnown =
      latest?.expression.id === expression.id && latest.isSelecting === this.universe.isSelecting;
    const node = isKnown ? latest : (this.#nodes.get(this.#key(expression)) ?? this.#join(expression));
    this.#latest = node;
    if (node.index !== index) {
      this.#catchUp(index);
      this.#update(node, index);
    }
    return node;
  }

  /** A signal that is first read in mid-run is brought up to date by itself, and then shares the others' steps. */
  #join(expression: Expression): Node {
    if (++this.#signalCount > MOST_SIGNALS) {
      throw new InputError(
        `The strategy has read over ${MOST_SIGNALS} different signals. Build each once, as a constant or a field, and not at every bar.`,
      );
    }
    this.#memory ??= Kernels.borrow("signals");
    const fresh = new Map<number, Node>();
    try {
      this.#startMissing(expression, fresh);
      const remembers = [...fresh.values()].some((node) => node.expression.lookbackBars !== undefined);
      if (remembers && this.#today > 0) this.#memory.scoped(() => this.#replay(expression, fresh));
      return this.#add(expression, fresh);
    } finally {
      this.#renewViews();
    }
  }

  #startMissing(expression: Expression, fresh: Map<number, Node>): void {
    const key = this.#key(expression);
    if (this.#nodes.has(key) || fresh.has(key)) return;
    for (const input of expression.inputs) this.#startMissing(input, fresh);
    fresh.set(key, this.#start(expression));
  }

  /** Takes the `fresh` steps through the days so far. The steps that they share with other signals are copied for that. */
  #replay(expression: Expression, fresh: ReadonlyMap<number, Node>): void {
    const alone = new SignalEvaluator(this.#market, this.universe);
    alone.#memory = this.#memory;
    alone.#add(expression, fresh);
    alone.#renewViews();
    alone.#catchUp(this.#today);
  }

  /** Adding a step may have grown the memory, which empties every view of it. */
  #renewViews(): void {
    for (const node of this.#nodes.values()) {
      if (node.values.length === 0)
        node.values = (this.#memory as SignalMemory).f64(node.address, this.#market.symbols.length);
      node.columns = node.inputs.map(({ values }) => values);
    }
  }

  #add(expression: Expression, started: ReadonlyMap<number, Node>): Node {
    const key = this.#key(expression);
    const known = this.#nodes.get(key);
    if (known) return known;
    const inputs = expression.inputs.map((input) => this.#add(input, started));
    const node = started.get(key) ?? this.#start(expression);
    node.inputs = inputs;
    this.#nodes.set(key, node);
    if (expression.lookbackBars !== undefined) this.#remembering.push(node);
    return node;
  }

  #start(expression: Expression): Node {
    const memory = this.#memory as SignalMemory;
    const operator = expression.start(this.#market, memory);
    return {
      expression,
      operator,
      address: allocateFilled(memory, this.#market.symbols.length, expression.constant ?? Number.NaN),
      values: NO_VALUES,
      isSelecting: this.universe.isSelecting,
      isAcross: expression.isAcross ?? false,
      restates: operator.restate !== undefined && expression.inputs.some(({ unit }) => isAdjusted(unit)),
      inputs: [],
      columns: [],
      index: -1,
    };
  }

  /** Today itself is left until a step is read, since its universe may not have been chosen yet. */
  #catchUp(index: number): void {
    for (; this.#today < index; this.#today++) {
      for (const node of this.#remembering) if (node.index !== this.#today) this.#update(node, this.#today);
    }
  }

  #update(node: Node, index: number): void {
    const { inputs } = node;
    for (let i = 0; i < inputs.length; i++) if (inputs[i].index !== index) this.#update(inputs[i], index);
    this.#day ??= new SignalDay(this.#market);
    const day = this.#day;
    day.moveTo(index);
    if (node.isAcross) {
      day.members = node.isSelecting ? this.universe.candidates(index) : this.universe.members(index);
    }
    if (node.restates && day.adjustments.length > 0) restate(node, day);
    node.operator.update(node.values, node.columns, day);
    node.index = index;
  }
}

function restate({ expression: { inputs }, operator, values }: Node, { adjustments }: SignalDay): void {
  for (const { kind, id, ratio } of adjustments) {
    for (let input = 0; input < inputs.length; input++) {
      const { powers, isLog } = inputs[input].unit;
      const power = powers[kind];
      if (power === undefined) continue;
      const [scale, shift] = isLog ? [1, power * Math.log(ratio)] : [ratio ** power, 0];
      const end = id === undefined ? values.length : id + 1;
      for (let each = id ?? 0; each < end; each++) operator.restate?.(each, scale, shift, input);
    }
  }
}
