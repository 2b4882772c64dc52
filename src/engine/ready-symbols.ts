import type { SymbolTable } from "../market/symbol-table.js";

/** The symbols that a stage may trade, in ascending order. Days share one for as long as it holds, so nothing may change it. */
export class ReadySymbols {
  readonly #table: SymbolTable;
  #names: readonly string[] | undefined;
  #positions: Int32Array | undefined;

  constructor(
    readonly ids: Int32Array,
    table: SymbolTable,
  ) {
    this.#table = table;
  }

  /** A copy, which a stage may keep or sort. */
  listNames(): string[] {
    this.#names ??= this.#table.names(this.ids);
    return this.#names.slice();
  }

  /** By symbol id, its place in the list; −1 if it has none. */
  get positions(): Int32Array {
    if (this.#positions) return this.#positions;
    const { ids } = this;
    const positions = new Int32Array(this.#table.size).fill(-1);
    for (let i = 0; i < ids.length; i++) positions[ids[i]] = i;
    this.#positions = positions;
    return positions;
  }
}
