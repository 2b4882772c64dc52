import { listNames } from "../../core/lists.js";
import { newVector } from "../../math/linalg/vector.js";
import { type Constraint, type Limit, type LimitSetting, sumBetween } from "./limit.js";
import type { BySymbol, Group } from "./options.js";

/** Throws for a symbol that is not in the data. One that is merely outside today's universe has no weight to limit. */
export function checkSymbols(symbols: readonly string[], { context }: LimitSetting): void {
  for (const symbol of symbols) context.account.quantity(symbol);
}

/** `minWeight` or `maxWeight`. */
export class WeightBound implements Limit {
  readonly #side: "low" | "high";
  readonly #own: ReadonlyMap<string, number>;
  readonly #usual: number;

  constructor(side: "low" | "high", given: BySymbol | undefined, fallback: number) {
    const { default: usual = fallback, ...own } = typeof given === "object" ? given : { default: given };
    this.#side = side;
    this.#own = new Map(Object.entries(own));
    this.#usual = usual;
  }

  constrain(setting: LimitSetting): Constraint[] {
    const { symbols } = setting;
    const bounds = newVector(symbols.length).fill(this.#usual);
    const name = this.#side === "low" ? "minWeight" : "maxWeight";
    if (this.#own.size === 0) return [{ name: `${name} ${this.#usual}`, [this.#side]: bounds }];
    checkSymbols([...this.#own.keys()], setting);
    for (let i = 0; i < symbols.length; i++) bounds[i] = this.#own.get(symbols[i]) ?? this.#usual;
    return [{ name, [this.#side]: bounds }];
  }
}

export class ActiveWeightLimit implements Limit {
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  constrain({ marketWeights }: LimitSetting): Constraint[] {
    const [low, high] = [-this.#most, this.#most].map((offset) =>
      marketWeights().map((weight) => weight + offset),
    );
    return [{ name: `maxActiveWeight ${this.#most}`, low, high }];
  }
}

export class GroupLimit implements Limit {
  readonly #group: Group;

  constructor(group: Group) {
    this.#group = group;
  }

  constrain(setting: LimitSetting): Constraint[] {
    const { symbols, min = -Infinity, max = Infinity } = this.#group;
    checkSymbols(symbols, setting);
    const members = new Set(symbols);
    const counted = Float64Array.from(setting.symbols, (symbol) => Number(members.has(symbol)));
    return [{ name: `the group of ${listNames(symbols)}`, sums: sumBetween(counted, min, max) }];
  }
}
