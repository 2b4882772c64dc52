import type { Order, OrderFill } from "../../account/order.js";
import { InputError } from "../../core/errors.js";
import type { Schedule } from "../../market/schedule.js";
import type { Signal } from "../../market/signals/signal.js";
import type {
  AlphaModel,
  BarContext,
  ExecutionModel,
  PortfolioModel,
  RiskModel,
  UniverseModel,
} from "./stages.js";

export type ParameterValue = number | string | boolean;
export type Parameters = Readonly<Record<string, ParameterValue>>;

/** A strategy class, or a function from parameters to a strategy. Each run makes a fresh one. */
export type StrategySource = (new () => Strategy) | ((parameters: Parameters) => Strategy);

interface ParameterScope {
  readonly given: Parameters;
  readonly asked: Map<string, ParameterValue | undefined>;
}

/** Field initialisers run before anything can be set on an instance, so parameters reach it through here. */
let constructing: ParameterScope | undefined;

/** The base class of strategies. Set the fields that differ from the defaults. */
export abstract class Strategy {
  /** Shown in results. Default: the name of the class. */
  readonly name?: string;
  /** Default: every symbol with prices, within the data's membership if any, less the benchmark. */
  readonly universe?: readonly string[] | Signal | UniverseModel;
  readonly alphas?: readonly AlphaModel[];
  /** Default `new BlackLitterman()`, or none for a strategy with `onBar`. */
  readonly portfolio?: PortfolioModel;
  readonly risk?: readonly RiskModel[];
  /** Default `new ImmediateExecution()`. */
  readonly execution?: ExecutionModel;
  /** Default `"monthly"`. */
  readonly rebalance?: Schedule;
  /** A rebalance leaves a holding alone while its weight is this near its target. Default 0. */
  readonly rebalanceBand?: number;
  /** Portfolio models to compare with, by name, beside the usual three. */
  readonly baselines?: Readonly<Record<string, PortfolioModel>>;
  /** The bars that a symbol needs, today's included, before it is in the `slice.symbols` of `onBar`. */
  readonly warmUpBars?: number;

  /** Called at each close, to place orders. With no `portfolio`, only these orders and the risk models trade. */
  onBar?(context: BarContext): readonly Order[];
  /** Called for each of the day's fills, before `onBar`. Any orders that it returns are placed at that close. */
  onFill?(fill: OrderFill): unknown;

  readonly #scope: ParameterScope = constructing ?? { given: {}, asked: new Map() };

  /** The run's value for `name`, as the default's type. Ask for it in a field initialiser or constructor. */
  parameter(name: string, defaultValue: number): number;
  parameter(name: string, defaultValue: boolean): boolean;
  parameter<Text extends string = string>(name: string, defaultValue: NoInfer<Text>): Text;
  parameter(name: string, defaultValue: ParameterValue): ParameterValue {
    const { given, asked } = this.#scope;
    const value = Object.hasOwn(given, name) ? convert(name, given[name], defaultValue) : defaultValue;
    asked.set(name, value);
    return value;
  }
}

/** A number or a truth value where the text spells one, and otherwise the text. */
export function parseParameter(text: string): ParameterValue {
  const word = text.trim().toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  return word === "" || Number.isNaN(Number(text)) || /^0\d/.test(word) ? text : Number(text);
}

function convert(name: string, value: ParameterValue, defaultValue: ParameterValue): ParameterValue {
  if (typeof defaultValue === "string") return String(value);
  const converted = typeof value === "string" ? parseParameter(value) : value;
  if (typeof converted === typeof defaultValue && !Number.isNaN(converted)) return converted;
  const expected = typeof defaultValue === "number" ? "a number" : "true or false";
  throw new InputError(`The parameter ${name} is "${value}", but must be ${expected}.`);
}

export interface CreatedStrategy {
  readonly strategy: Strategy;
  /** Every parameter that it asked for, with the value that it got. */
  readonly parameters: Parameters;
  readonly asked: readonly string[];
}

export function createStrategy(source: StrategySource, given: Parameters = {}): CreatedStrategy {
  if (typeof source !== "function") {
    throw new InputError("Pass the strategy's class, not an instance, so that each run starts afresh.");
  }
  const scope: ParameterScope = { given, asked: new Map() };
  const outer = constructing;
  constructing = scope;
  try {
    const strategy = isClass(source) ? new source() : source(watch(scope));
    if (typeof strategy !== "object" || strategy === null) {
      throw new InputError("A strategy function must return a Strategy.");
    }
    const known = [...scope.asked].filter(
      (entry): entry is [string, ParameterValue] => entry[1] !== undefined,
    );
    return { strategy, parameters: Object.fromEntries(known), asked: [...scope.asked.keys()] };
  } finally {
    constructing = outer;
  }
}

/** Refuses parameters that no strategy asked for, since a misspelt one would silently change nothing. */
export function checkParameters(
  given: Parameters,
  strategies: readonly Pick<CreatedStrategy, "asked">[],
): void {
  const asked = new Set(strategies.flatMap((created) => created.asked));
  const unknown = Object.keys(given).find((name) => !asked.has(name));
  if (unknown === undefined) return;
  const names = [...asked].join(", ") || "none";
  throw new InputError(`The strategy has no parameter "${unknown}". Its parameters are: ${names}.`);
}

function isClass(source: StrategySource): source is new () => Strategy {
  return source.prototype instanceof Strategy || /^class\b/.test(Function.prototype.toString.call(source));
}

/** The parameters as a function takes them: read from text, and noting which ones it looks at. */
function watch({ given, asked }: ParameterScope): Parameters {
  const entries = Object.entries(given).map(([name, value]) => [
    name,
    typeof value === "string" ? parseParameter(value) : value,
  ]);
  return new Proxy(Object.fromEntries(entries), {
    get(values: Parameters, name: string): ParameterValue {
      asked.set(name, values[name]);
      return values[name];
    },
  });
}
