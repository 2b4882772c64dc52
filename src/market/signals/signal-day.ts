import { remember } from "../../core/remember.js";
import { indexUpTo } from "../../data/day.js";
import { latestBar, type Market, type Security } from "../../data/market.js";
import { countUpTo } from "../../math/statistics.js";
import { findNextBreak, marketCalendar } from "../calendar.js";

/** Earlier values of one kind are multiplied by `ratio` to be in today's terms. */
interface Adjustment {
  /** `price`, `volume`, either with ` of <symbol>`, or `series <name>`. */
  readonly kind: string;
  /** The symbol whose values change; every symbol's if left out. */
  readonly id?: number;
  readonly ratio: number;
}

const NONE: readonly Adjustment[] = [];

/** Neighbouring symbol ids, from `start` up to `end`, that have a new bar today and have missed equally many days. */
export interface Stretch {
  readonly start: number;
  end: number;
  /** The calendar index, less the days missed. It goes up by one with each of their bars. */
  step: number;
}

/** What the steps of a signal are told of the day that they compute. */
export class SignalDay {
  index = -1;
  /** The symbols that have a new bar. Only their windows move on. */
  stretches: Stretch[] = [];
  /** The ids that a step across the universe compares. */
  members: readonly number[] = [];
  readonly #market: Market;
  readonly #bars: Int32Array;
  #barsIndex = -1;
  /** From `index` until this calendar index, the same symbols have bars. */
  #nextBreak = -1;
  /** By calendar index: 0 where there is sure to be no adjustment. */
  readonly #mayAdjust: Uint8Array;
  #adjustments: readonly Adjustment[] | undefined;

  constructor(market: Market) {
    this.#market = market;
    this.#bars = new Int32Array(market.securities.length);
    const { isEventful } = marketCalendar(market);
    this.#mayAdjust = market.series.some(({ factors }) => factors) ? isEventful.map(() => 1) : isEventful;
  }

  moveTo(index: number): void {
    if (index === this.index) return;
    this.#adjustments = undefined;
    if (index > this.index && index < this.#nextBreak) {
      const { stretches } = this;
      for (let i = 0; i < stretches.length; i++) stretches[i].step += index - this.index;
    } else {
      this.#nextBreak = findNextBreak(this.#market, index);
      this.stretches = findStretches(this.#market.securities, index);
    }
    this.index = index;
  }

  /** By symbol id, its latest bar; −1 before its first. */
  get bars(): Int32Array {
    const { index } = this;
    const bars = this.#bars;
    if (this.#barsIndex === index) return bars;
    const { securities } = this.#market;
    for (let id = 0; id < bars.length; id++) bars[id] = latestBar(securities[id], index);
    this.#barsIndex = index;
    return bars;
  }

  /** Today's splits and dividends, those of funds among the series included. */
  get adjustments(): readonly Adjustment[] {
    this.#adjustments ??= this.#mayAdjust[this.index] ? listAdjustments(this.#market, this.index) : NONE;
    return this.#adjustments;
  }
}

function findStretches(securities: readonly Security[], index: number): Stretch[] {
  const stretches: Stretch[] = [];
  let latest: Stretch | undefined;
  for (let id = 0; id < securities.length; id++) {
    const { firstIndex, barCount, barAt } = securities[id];
    const offset = index - firstIndex;
    if (offset < 0 || offset >= (barAt ? barAt.length : barCount)) continue;
    if (barAt && offset > 0 && barAt[offset] === barAt[offset - 1]) continue;
    const step = barAt ? index - countUpTo(remember(missedOffsets, barAt, listMissed), offset) : index;
    if (latest?.end === id && latest.step === step) latest.end++;
    else {
      latest = { start: id, end: id + 1, step };
      stretches.push(latest);
    }
  }
  return stretches;
}

const missedOffsets = new WeakMap<Int32Array, number[]>();

/** The places in a security's `barAt` at which it has no new bar. */
function listMissed(barAt: Int32Array): number[] {
  const missed: number[] = [];
  for (let offset = 1; offset < barAt.length; offset++)
    if (barAt[offset] === barAt[offset - 1]) missed.push(offset);
  return missed;
}

function listAdjustments(market: Market, index: number): Adjustment[] {
  const adjustments: Adjustment[] = [];
  for (const { id, action } of marketCalendar(market).actions.get(index) ?? []) {
    const { symbol, factors } = market.securities[id];
    const add = (kind: string, ratio: number): void => {
      if (ratio !== 1) adjustments.push({ kind, id, ratio }, { kind: `${kind} of ${symbol}`, ratio });
    };
    add("price", factors[action.bar - 1] / factors[action.bar]);
    add("volume", action.split);
  }
  for (const { name, factors, knownOn } of market.series) {
    if (!factors || index === 0) continue;
    const before = indexUpTo(knownOn, market.days[index - 1]);
    const ratio = before < 0 ? 1 : factors[before] / factors[indexUpTo(knownOn, market.days[index])];
    if (ratio !== 1) adjustments.push({ kind: `series ${name}`, ratio });
  }
  return adjustments;
}
