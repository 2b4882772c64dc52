import { InputError } from "../../core/errors.js";
import type { Market } from "../../data/market.js";
import { SymbolTable } from "../../market/symbol-table.js";
import type { AlphaModel } from "../strategy/stages.js";
import type { Insight, IssuedInsight } from "./insight.js";
import { insightFault } from "./insight-fault.js";

interface Entry {
  readonly insight: IssuedInsight;
  /** The same for insights on the same symbol and `versus`. */
  readonly key: number;
  /** The first calendar index at which it is no longer active; Infinity for "until the next update". */
  readonly expiry: number;
}

/** One alpha's active insights. */
export class InsightBook {
  readonly #alpha: AlphaModel;
  readonly #market: Market;
  readonly #ids: SymbolTable;
  readonly #updateBars: number;
  #entries: Entry[] = [];

  constructor(alpha: AlphaModel, market: Market, updateBars: number) {
    this.#alpha = alpha;
    this.#market = market;
    this.#ids = SymbolTable.of(market);
    this.#updateBars = updateBars;
  }

  /** Checks and takes in what an update returned, and returns it as issued. */
  update(insights: readonly Insight[], index: number): IssuedInsight[] {
    if (!Array.isArray(insights)) {
      throw new InputError(
        `${this.#origin(index)} returned ${insights} from update(), not an array of insights.`,
      );
    }
    const fresh = new Map<number, Entry>();
    for (const insight of insights) {
      const entry = this.#enter(insight, index);
      fresh.set(entry.key, entry);
    }
    this.#entries = this.#entries.filter(
      ({ key, expiry }) => expiry > index && expiry !== Infinity && !fresh.has(key),
    );
    const issued: IssuedInsight[] = [];
    for (const entry of fresh.values()) {
      this.#entries.push(entry);
      issued.push(entry.insight);
    }
    return issued;
  }

  collectActive(index: number, into: IssuedInsight[]): void {
    for (const { insight, expiry } of this.#entries) if (expiry > index) into.push(insight);
  }

  cancel(symbol: string): void {
    this.#entries = this.#entries.filter(
      ({ insight }) => insight.symbol !== symbol && insight.versus !== symbol,
    );
  }

  #enter(given: Insight, index: number): Entry {
    if (typeof given?.symbol !== "string") {
      throw new InputError(
        `${this.#origin(index)} gave an insight with no symbol: ${JSON.stringify(given)}.`,
      );
    }
    const { symbol, versus, horizonBars } = given;
    const id = this.#id(symbol, index);
    const key = versus === undefined ? id : id + this.#market.symbols.length * (1 + this.#id(versus, index));
    const fault = insightFault(given);
    if (fault) throw new InputError(`${this.#origin(index)} gave an insight on ${symbol} that ${fault}.`);
    const insight: IssuedInsight = {
      alpha: this.#alpha.name,
      date: this.#market.dates[index],
      symbol,
      versus,
      score: given.score,
      expectedReturn: given.expectedReturn,
      confidence: given.confidence,
      stdev: given.stdev,
      weight: given.weight,
      horizonBars: horizonBars ?? this.#updateBars,
      calibrate: this.#alpha.calibrate ?? true,
    };
    return { insight, key, expiry: horizonBars === undefined ? Infinity : index + horizonBars };
  }

  #id(symbol: string, index: number): number {
    return this.#ids.find(symbol) ?? this.#ids.require(symbol, `${this.#origin(index)} gave an insight on`);
  }

  #origin(index: number): string {
    return `On ${this.#market.dates[index]}, the alpha "${this.#alpha.name}"`;
  }
}
