import type { Market } from "../../data/market.js";
import { countUpTo } from "../../math/statistics.js";
import { marketCalendar } from "../calendar.js";

/** Earlier values of one kind are multiplied by `ratio` to be in today's terms. */
export interface Adjustment {
  /** `price`, `volume`, either with ` of <symbol>`, or `series <name>`. */
  readonly kind: string;
  /** The symbol whose values change; every symbol's if left out. */
  readonly id?: number;
  readonly ratio: number;
}

/** What the steps of a signal are told of the day that they compute. */
export class SignalDay {
  index = -1;
  /** By symbol id, its latest bar; −1 before its first. */
  readonly bars: Int32Array;
  /** The first `tradedCount` are the ids that have a new bar. Only their windows move on. */
  readonly traded: Int32Array;
  tradedCount = 0;
  /** The ids that a step across the universe compares. */
  members: readonly number[] = [];
  readonly #market: Market;
  readonly #firstIndices: Int32Array;
  readonly #lengths: Int32Array;
  readonly #barsAt: readonly (Int32Array | undefined)[];
  /** Until this calendar index, the same symbols have bars. */
  #nextBreak = -1;
  #adjustments: Adjustment[] | undefined;

  constructor(market: Market) {
    const { securities } = market;
    this.#market = market;
    this.bars = new Int32Array(securities.length);
    this.traded = new Int32Array(securities.length);
    this.#firstIndices = marketCalendar(market).firstIndices;
    this.#lengths = Int32Array.from(securities, ({ barAt, barCount }) => barAt?.length ?? barCount);
    this.#barsAt = securities.map(({ barAt }) => barAt);
  }

  moveTo(index: number): void {
    if (index === this.index) return;
    const { bars, traded } = this;
    this.#adjustments = undefined;
    if (index === this.index + 1 && index < this.#nextBreak) {
      for (let i = 0; i < this.tradedCount; i++) bars[traded[i]]++;
      this.index = index;
      return;
    }
    const { breaks } = marketCalendar(this.#market);
    this.#nextBreak = breaks[countUpTo(breaks, index)] ?? Infinity;
    const firstIndices = this.#firstIndices;
    const lengths = this.#lengths;
    const barsAt = this.#barsAt;
    let count = 0;
    for (let id = 0; id < bars.length; id++) {
      const offset = index - firstIndices[id];
      const latest = Math.min(offset, lengths[id] - 1);
      const barAt = barsAt[id];
      bars[id] = latest < 0 ? -1 : barAt ? barAt[latest] : latest;
      const isListed = offset >= 0 && offset === latest;
      if (isListed && (!barAt || offset === 0 || barAt[offset] !== barAt[offset - 1])) traded[count++] = id;
    }
    this.index = index;
    this.tradedCount = count;
  }

  /** Today's splits and dividends, those of funds among the series included. */
  get adjustments(): readonly Adjustment[] {
    this.#adjustments ??= listAdjustments(this.#market, this.index);
    return this.#adjustments;
  }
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
    const before = countUpTo(knownOn, market.days[index - 1]) - 1;
    const ratio = before < 0 ? 1 : factors[before] / factors[countUpTo(knownOn, market.days[index]) - 1];
    if (ratio !== 1) adjustments.push({ kind: `series ${name}`, ratio });
  }
  return adjustments;
}
