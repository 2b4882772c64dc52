import { InputError } from "../core/errors.js";
import { isSameList } from "../core/lists.js";
import { latestBar, type Market } from "../data/market.js";
import { barOn, findNextBreak, listAbsent, listWithin } from "../market/calendar.js";
import { findShut } from "../market/closures.js";
import { UniverseRecord } from "../market/signals/universe-record.js";
import { SymbolTable } from "../market/symbol-table.js";
import { type Candidacy, findFirstReady, listSpells, type UniverseScope } from "./candidates.js";
import { ReadySymbols } from "./ready-symbols.js";
import type { UniverseChanges } from "./strategy/stages.js";

/** Those of the `pool` that are ready, from one calendar index up to but not including another. */
interface ReadySpan {
  readonly pool: readonly number[];
  readonly leastBar: number;
  readonly ready: ReadySymbols;
  readonly from: number;
  readonly until: number;
}

/** Who may be traded, day by day: the candidates, narrowed by the latest selection if there is a model. */
export class Universe {
  /** The same, for any day so far. */
  readonly record: UniverseRecord;
  /** Whether the candidates or the selection have changed since `settle` was last called. */
  isStale = false;
  readonly #market: Market;
  readonly #table: SymbolTable;
  readonly #spells: Candidacy;
  /** The calendar index at which a spell next begins or ends. */
  #nextChange = 0;
  #candidates: readonly number[] = [];
  /** A flag for each symbol id. */
  #selected: Uint8Array | undefined;
  #members: readonly number[] = [];
  /** The latest for each warm-up. */
  readonly #readyMembers: ReadySpan[] = [];
  readonly #readyCandidates: ReadySpan[] = [];

  constructor(scope: UniverseScope, fixed: readonly string[] | undefined) {
    this.#market = scope.market;
    this.#table = SymbolTable.of(scope.market);
    this.#spells = listSpells(scope, fixed);
    this.record = new UniverseRecord(scope.market, this.#spells);
  }

  /** It counts the members that are halted or not yet warmed up too. */
  get memberCount(): number {
    return this.#members.length;
  }

  firstReadyIndex(warmUpBars: number): number {
    return findFirstReady(this.#market, this.#spells, warmUpBars);
  }

  /** Takes ascending indices. */
  advanceTo(index: number): void {
    if (index < this.#nextChange) return;
    const { ids, until } = listWithin(this.#spells, index);
    this.#candidates = ids;
    this.#nextChange = until;
    this.isStale = true;
  }

  select(index: number, choose: () => readonly string[]): void {
    const date = this.#market.dates[index];
    this.record.isSelecting = true;
    const symbols = choose();
    this.record.isSelecting = false;
    if (!Array.isArray(symbols)) {
      throw new InputError(`On ${date}, the universe's select() did not return an array of symbols.`);
    }
    this.#selected = this.#table.flag(symbols, `On ${date}, the universe selected`);
    if (this.record.select(index, this.#selected)) this.isStale = true;
  }

  /** Brings the members up to date, and returns how they changed if they did. */
  settle(): UniverseChanges | undefined {
    if (!this.isStale) return undefined;
    this.isStale = false;
    const before = this.#members;
    const selected = this.#selected;
    this.#members = selected ? this.#candidates.filter((id) => selected[id] === 1) : this.#candidates;
    const added = this.#table.names(listMissing(before, this.#members));
    const removed = this.#table.names(listMissing(this.#members, before));
    return added.length + removed.length > 0 ? { added, removed } : undefined;
  }

  /** False where there are candidates, and none has a bar. */
  isOpen(index: number): boolean {
    const { securities, days } = this.#market;
    const candidates = this.#candidates;
    for (let i = 0; i < candidates.length; i++)
      if (barOn(securities[candidates[i]], days, index) >= 0) return true;
    return candidates.length === 0;
  }

  haltedMembers(index: number): string[] {
    const absent = listAbsent(this.#market, this.#members, index);
    if (absent.length === 0) return [];
    const shut = this.#findShut(index);
    return this.#table.names(absent.filter((id) => !shut.has(id)));
  }

  /** Those that are not halted, and have at least `warmUpBars`. One whose market is only shut today is among them. */
  readyMembers(index: number, warmUpBars = 0): ReadySymbols {
    return this.#recall(this.#readyMembers, this.#members, index, warmUpBars);
  }

  readyCandidates(index: number, warmUpBars = 0): ReadySymbols {
    return this.#recall(this.#readyCandidates, this.#candidates, index, warmUpBars);
  }

  #findShut(index: number): Set<number> {
    return findShut(this.#market, listAbsent(this.#market, this.#candidates, index), index);
  }

  #recall(spans: ReadySpan[], pool: readonly number[], index: number, warmUpBars: number): ReadySymbols {
    const leastBar = Math.max(warmUpBars, 1) - 1;
    let at = 0;
    while (at < spans.length && spans[at].leastBar !== leastBar) at++;
    if (
      at === spans.length ||
      spans[at].pool !== pool ||
      index < spans[at].from ||
      index >= spans[at].until
    ) {
      spans[at] = this.#findReady(pool, index, leastBar);
    }
    return spans[at].ready;
  }

  #findReady(pool: readonly number[], index: number, leastBar: number): ReadySpan {
    const { securities, days } = this.#market;
    const ids = new Int32Array(pool.length);
    let count = 0;
    let until = findNextBreak(this.#market, index);
    let shut: Set<number> | undefined;
    for (let i = 0; i < pool.length; i++) {
      let bar = barOn(securities[pool[i]], days, index);
      if (bar < 0) {
        shut ??= this.#findShut(index);
        if (shut.has(pool[i])) bar = latestBar(securities[pool[i]], index);
        until = index + 1;
      }
      if (bar >= leastBar) ids[count++] = pool[i];
      else if (bar >= 0) until = Math.min(until, index + leastBar - bar);
    }
    return { pool, leastBar, ready: this.#share(ids.subarray(0, count)), from: index, until };
  }

  /** Stages with different warm-ups mostly have the same symbols, and can then tell so at once. */
  #share(ids: Int32Array): ReadySymbols {
    const known = this.#readyMembers.find(({ ready }) => isSameList(ready.ids, ids));
    return known?.ready ?? new ReadySymbols(ids, this.#table);
  }
}

/** Those of `others` that `ids` lacks. Both lists ascend. */
function listMissing(ids: readonly number[], others: readonly number[]): number[] {
  const missing: number[] = [];
  for (let i = 0, next = 0; i < others.length; i++) {
    while (next < ids.length && ids[next] < others[i]) next++;
    if (next === ids.length || ids[next] !== others[i]) missing.push(others[i]);
  }
  return missing;
}
