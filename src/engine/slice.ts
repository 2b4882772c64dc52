import type { History } from "../market/history.js";
import type { Members, TradingDay, UniverseDay } from "./days.js";
import type { Slice, Stage } from "./strategy/stages.js";

export function createSlice(
  { date, history, seed, dataFolder, log }: TradingDay,
  symbols: readonly string[],
): Slice {
  return { date, symbols, history, seed, dataFolder, log };
}

/** The slice of a stage that runs daily. Such stages seldom read `symbols`, so they are listed only on demand. */
export class LazySlice implements Slice {
  readonly date: string;
  readonly history: History;
  readonly seed: number;
  readonly dataFolder: string | undefined;
  readonly log: (message: string) => void;
  readonly #members: Members;
  readonly #warmUpBars: number | undefined;
  #symbols: readonly string[] | undefined;

  constructor({ today, members }: UniverseDay, { warmUpBars }: Stage) {
    this.date = today.date;
    this.history = today.history;
    this.seed = today.seed;
    this.dataFolder = today.dataFolder;
    this.log = today.log;
    this.#members = members;
    this.#warmUpBars = warmUpBars;
  }

  get symbols(): readonly string[] {
    this.#symbols ??= this.#members.ready(this.#warmUpBars);
    return this.#symbols;
  }
}
