import type { History } from "../market/history.js";
import type { TradingDay } from "./days.js";
import type { ReadySymbols } from "./ready-symbols.js";
import type { Slice, Stage } from "./strategy/stages.js";

export function createSlice(
  { date, history, seed, dataFolder, log }: TradingDay,
  ready: ReadySymbols,
): Slice {
  return { date, symbols: ready.listNames(), history, seed, dataFolder, log };
}

/** The slice of a stage that runs daily. Such stages seldom read `symbols`, so they are listed only on demand. */
export class LazySlice implements Slice {
  readonly date: string;
  readonly history: History;
  readonly seed: number;
  readonly dataFolder: string | undefined;
  readonly log: (message: string) => void;
  readonly #today: TradingDay;
  readonly #warmUpBars: number | undefined;
  #symbols: readonly string[] | undefined;

  constructor(today: TradingDay, { warmUpBars }: Stage) {
    this.date = today.date;
    this.history = today.history;
    this.seed = today.seed;
    this.dataFolder = today.dataFolder;
    this.log = today.log;
    this.#today = today;
    this.#warmUpBars = warmUpBars;
  }

  get symbols(): readonly string[] {
    const { universe, index } = this.#today;
    this.#symbols ??= universe.readyMembers(index, this.#warmUpBars).listNames();
    return this.#symbols;
  }
}
