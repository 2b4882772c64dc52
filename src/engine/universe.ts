import { InputError } from "../core/errors.js";
import { append } from "../core/lists.js";
import { indexFrom } from "../data/day.js";
import { latestBar, type Market } from "../data/market.js";
import { barOn, marketCalendar, type Spell } from "../market/calendar.js";
import { findShut } from "../market/closures.js";
import { UniverseRecord } from "../market/signals/universe-record.js";
import { SymbolTable } from "../market/symbol-table.js";
import { countUpTo } from "../math/statistics.js";
import type { Members } from "./days.js";
import type { UniverseChanges } from "./strategy/stages.js";

export interface UniverseScope {
  readonly market: Market;
  /** Narrows every universe to these. */
  readonly symbols?: readonly string[];
  /** Left out of the default universe. */
  readonly benchmark?: string;
}

/** Those of `ids` that are ready, from one calendar index up to but not including another. */
interface ReadyList {
  readonly ids: readonly number[];
  readonly symbols: string[];
  readonly from: number;
  readonly until: number;
}

/** Who may be traded, day by day: the candidates, narrowed by the latest selection if there is a model. */
export class Universe {
  /** The same, for any day so far. */
  readonly record: UniverseRecord;
  readonly #market: Market;
  readonly #spans: readonly (readonly Spell[])[];
  /** By calendar index: the ids whose spans begin or end there. */
  readonly #changes = new Map<number, number[]>();
  /** By id. */
  readonly #isCandidate: boolean[] = [];
  #candidates: readonly number[] | undefined;
  #selected: ReadonlySet<number> | undefined;
  #members: readonly number[] = [];
  #isStale = false;
  /** The latest lists of ready members, by warm-up. */
  readonly #readyLists = new Map<number, ReadyList>();

  constructor(scope: UniverseScope, fixed: readonly string[] | undefined) {
    this.#market = scope.market;
    this.#spans = listSpells(scope, fixed);
    this.record = new UniverseRecord(scope.market, this.#spans);
    this.#spans.forEach((spans, id) => {
      for (const span of spans) for (const index of span) append(this.#changes, index, id);
    });
  }

  /** The first calendar index at which some candidate has `warmUpBars`; Infinity if none ever does. */
  firstReadyIndex(warmUpBars: number): number {
    const { securities, days } = this.#market;
    let first = Infinity;
    securities.forEach((security, id) => {
      if (security.days.length < warmUpBars) return;
      const ready = indexFrom(days, security.days[Math.max(warmUpBars, 1) - 1]);
      for (const [start, end] of this.#spans[id]) {
        if (ready < end) first = Math.min(first, Math.max(start, ready));
      }
    });
    return first;
  }

  /** Takes any index first, and then each next one. */
  advanceTo(index: number): void {
    const changed = this.#candidates ? this.#changes.get(index) : this.#spans.keys();
    if (!changed) return;
    for (const id of changed) {
      this.#isCandidate[id] = this.#spans[id].some(([start, end]) => start <= index && index < end);
    }
    const candidates: number[] = [];
    for (let id = 0; id < this.#spans.length; id++) if (this.#isCandidate[id]) candidates.push(id);
    this.#candidates = candidates;
    this.#isStale = true;
  }

  select(index: number, choose: () => readonly string[]): void {
    const date = this.#market.dates[index];
    this.record.isSelecting = true;
    const symbols = choose();
    this.record.isSelecting = false;
    if (!Array.isArray(symbols)) {
      throw new InputError(`On ${date}, the universe's select() did not return an array of symbols.`);
    }
    this.#selected = findIds(symbols, this.#market, `On ${date}, the universe selected`);
    this.record.select(index, this.#selected);
    this.#isStale = true;
  }

  /** Brings the members up to date, and returns how they changed if they did. */
  settle(): UniverseChanges | undefined {
    if (!this.#isStale) return undefined;
    this.#isStale = false;
    const before = this.#members;
    this.#members = this.#candidates?.filter((id) => this.#selected?.has(id) ?? true) ?? [];
    const added = this.#missingFrom(before, this.#members);
    const removed = this.#missingFrom(this.#members, before);
    return added.length + removed.length > 0 ? { added, removed } : undefined;
  }

  membersOn(index: number): Members {
    return {
      count: this.#members.length,
      ready: (warmUpBars) => this.#readyMembers(index, warmUpBars),
      halted: () => this.#haltedMembers(index),
    };
  }

  /** False where there are candidates, and none has a bar. */
  isOpen(index: number): boolean {
    const { securities, days } = this.#market;
    const candidates = this.#candidates ?? [];
    for (const id of candidates) if (barOn(securities[id], days, index) >= 0) return true;
    return candidates.length === 0;
  }

  #haltedMembers(index: number): string[] {
    const absent = this.#listAbsent(this.#members, index);
    const shut = this.#findShut(index);
    return absent.filter((id) => !shut.has(id)).map((id) => this.#market.symbols[id]);
  }

  #listAbsent(ids: readonly number[], index: number): number[] {
    const { securities, days } = this.#market;
    return ids.filter((id) => barOn(securities[id], days, index) < 0);
  }

  #findShut(index: number): Set<number> {
    return findShut(this.#market, this.#listAbsent(this.#candidates ?? [], index), index);
  }

  readyCandidates(index: number, warmUpBars = 0): string[] {
    return this.#ready(this.#candidates ?? [], index, warmUpBars).symbols;
  }

  #readyMembers(index: number, warmUpBars = 0): string[] {
    let list = this.#readyLists.get(warmUpBars);
    if (list?.ids !== this.#members || index < list.from || index >= list.until) {
      list = this.#ready(this.#members, index, warmUpBars);
      this.#readyLists.set(warmUpBars, list);
    }
    return list.symbols.slice();
  }

  #ready(ids: readonly number[], index: number, warmUpBars: number): ReadyList {
    const { securities, days, symbols } = this.#market;
    const { breaks } = marketCalendar(this.#market);
    const leastBar = Math.max(warmUpBars, 1) - 1;
    const ready: string[] = [];
    let until = breaks[countUpTo(breaks, index)] ?? Infinity;
    let shut: Set<number> | undefined;
    for (let i = 0; i < ids.length; i++) {
      let bar = barOn(securities[ids[i]], days, index);
      if (bar < 0) {
        shut ??= this.#findShut(index);
        if (shut.has(ids[i])) bar = latestBar(securities[ids[i]], index);
        until = index + 1;
      }
      if (bar >= leastBar) ready.push(symbols[ids[i]]);
      else if (bar >= 0) until = Math.min(until, index + leastBar - bar);
    }
    return { ids, symbols: ready, from: index, until };
  }

  /** Both lists ascend. */
  #missingFrom(ids: readonly number[], others: readonly number[]): string[] {
    const missing: string[] = [];
    for (let i = 0, next = 0; i < others.length; i++) {
      while (next < ids.length && ids[next] < others[i]) next++;
      if (next === ids.length || ids[next] !== others[i]) missing.push(this.#market.symbols[others[i]]);
    }
    return missing;
  }
}

/** By id, the spells as a candidate. A `fixed` list stands in place of the data's membership, and may include the benchmark. */
export function listSpells(
  { market, symbols, benchmark }: UniverseScope,
  fixed: readonly string[] | undefined,
): (readonly Spell[])[] {
  const { listed, members } = marketCalendar(market);
  const allowed = symbols && findIds(symbols, market, "The run's symbols include");
  const chosen = fixed && findIds(fixed, market, "The universe names");
  return market.symbols.map((symbol, id) => {
    if (allowed?.has(id) === false) return [];
    if (chosen) return chosen.has(id) ? listed[id] : [];
    return symbol === benchmark ? [] : members[id];
  });
}

function findIds(symbols: readonly string[], market: Market, context: string): Set<number> {
  const ids = SymbolTable.of(market);
  return new Set(symbols.map((symbol) => ids.require(symbol, context)));
}
