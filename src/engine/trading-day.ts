import type { Tick } from "./clock.js";
import type { History } from "./history.js";
import type { IssuedInsight } from "./insight.js";
import type { Slice, Stage } from "./stages.js";
import type { Universe } from "./universe.js";

/** One trading day on its way through the pipeline. */
export interface TradingDay extends Tick {
  readonly index: number;
  readonly date: string;
  readonly history: History;
  readonly seed: number;
  readonly dataFolder: string | undefined;
  readonly log: (message: string) => void;
  /** False before the run's first day, while the alphas only build their records. */
  readonly isTrading: boolean;
  readonly isRebalance: boolean;
  /** Those issued today. */
  insights: readonly IssuedInsight[];
}

export function sliceOf(
  { date, history, seed, dataFolder, log }: TradingDay,
  symbols: readonly string[],
): Slice {
  return { date, symbols, history, seed, dataFolder, log };
}

/** The slice of a stage that runs daily and seldom looks at the symbols, which are listed only if it does. */
export class LazySlice implements Slice {
  readonly date: string;
  readonly history: History;
  readonly seed: number;
  readonly dataFolder: string | undefined;
  readonly log: (message: string) => void;
  readonly #universe: Universe;
  readonly #index: number;
  readonly #warmUpBars: number | undefined;
  #symbols: readonly string[] | undefined;

  constructor(day: TradingDay, universe: Universe, { warmUpBars }: Stage) {
    this.date = day.date;
    this.history = day.history;
    this.seed = day.seed;
    this.dataFolder = day.dataFolder;
    this.log = day.log;
    this.#universe = universe;
    this.#index = day.index;
    this.#warmUpBars = warmUpBars;
  }

  get symbols(): readonly string[] {
    this.#symbols ??= this.#universe.readyMembers(this.#index, this.#warmUpBars);
    return this.#symbols;
  }
}
