import type { Day } from "../data/day.js";
import type { Market } from "../data/market.js";

/** Follows every symbol's sector, as a number, through days that ascend. */
export class SectorTracker {
  /** By number. The first stands for the symbols that have none. */
  readonly names: readonly string[];
  readonly #sectors: Int32Array;
  readonly #changes: readonly { readonly day: Day; readonly id: number; readonly sector: string }[];
  #applied = 0;

  constructor({ securities }: Market) {
    this.#changes = securities
      .flatMap(({ snapshots }, id) =>
        snapshots.flatMap(({ day, sector }) => (sector === undefined ? [] : { day, id, sector })),
      )
      .sort((a, b) => a.day - b.day);
    this.names = ["", ...new Set(this.#changes.map(({ sector }) => sector))];
    this.#sectors = new Int32Array(securities.length);
  }

  /** By symbol id. It is not a copy. */
  on(today: Day): Int32Array {
    const changes = this.#changes;
    for (; this.#applied < changes.length && changes[this.#applied].day <= today; this.#applied++) {
      const { id, sector } = changes[this.#applied];
      this.#sectors[id] = this.names.indexOf(sector);
    }
    return this.#sectors;
  }
}
