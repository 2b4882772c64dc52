import { actionsUpTo } from "../../data/adjustment.js";
import { latestBar, type Market } from "../../data/market.js";
import { PriceRows } from "../price-rows.js";
import type { Operator } from "./expression.js";
import type { SignalDay } from "./signal-day.js";

export type Price = "open" | "high" | "low" | "close";

/** A price of `delayBars` ago, adjusted as of the latest bar. It reads the market, and so may pass over days. */
export class EarlierPrice implements Operator {
  readonly #market: Market;
  readonly #name: Price;
  readonly #delayBars: number;
  readonly #closes: PriceRows;
  /** By symbol id: before this calendar index, the value is the close in the row of `delayBars` ago × the ratio. */
  readonly #until: Int32Array;
  readonly #ratios: Float64Array;
  #index = -1;

  constructor(market: Market, name: Price, delayBars: number) {
    this.#market = market;
    this.#name = name;
    this.#delayBars = delayBars;
    this.#closes = PriceRows.of(market, "close");
    this.#until = new Int32Array(market.symbols.length);
    this.#ratios = new Float64Array(market.symbols.length);
  }

  update(output: Float64Array, _: readonly Float64Array[], { index }: SignalDay): void {
    const row = this.#closes.row(Math.max(index - this.#delayBars, 0));
    const until = this.#until;
    const ratios = this.#ratios;
    const isDaily = index === this.#index + 1;
    this.#index = index;
    for (let id = 0; id < output.length; id++) {
      output[id] = index < until[id] ? row[id] * ratios[id] : this.#read(id, index, row, isDaily);
    }
  }

  #read(id: number, index: number, row: Float64Array, isDaily: boolean): number {
    const security = this.#market.securities[id];
    const { actions, factors, firstIndex, barCount } = security;
    const delayBars = this.#delayBars;
    const bar = latestBar(security, index);
    const then = bar - delayBars;
    if (then < 0) return Number.NaN;
    const ratio = actions.length > 0 ? factors[then] / factors[bar] : 1;
    const isInRow = this.#name === "close" && !security.barAt && bar === index - firstIndex;
    if (!isInRow) return (security[this.#name] ?? security.close)[then] * ratio;
    // The ratio holds until an action enters the window or leaves it. Finding that out pays only if every day is read.
    if (isDaily || actions.length === 0) {
      const entering = actions.at(actionsUpTo(actions, bar))?.bar ?? barCount;
      const leaving = actions.at(actionsUpTo(actions, then))?.bar ?? barCount;
      this.#until[id] = firstIndex + Math.min(entering, leaving + delayBars);
      this.#ratios[id] = ratio;
    }
    return row[id] * ratio;
  }
}
