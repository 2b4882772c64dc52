import type { FanChart, RegimesChart } from "../../core/chart.js";
import type { HmmPaths } from "../../learn/hmm/paths.js";
import type { History } from "../../market/history.js";
import { type Matrix, row } from "../../math/linalg/matrix.js";
import { quantile } from "../../math/statistics.js";

const FAN_PERCENTILES = [5, 25, 50, 75, 95];

/** The state probabilities as they were known at each close, beside the universe's price. */
export class RegimeRecord {
  readonly #dates: string[] = [];
  readonly #prices: number[] = [];
  readonly #states: number[][];

  constructor(states: number) {
    this.#states = Array.from({ length: states }, () => []);
  }

  /** Adds the latest days: one for each of the universe's log `returns`, from the end of `probabilities`. */
  add(history: History, returns: Float64Array, probabilities: Matrix): void {
    this.#dates.push(...history.dates(returns.length));
    for (const value of returns) this.#prices.push((this.#prices.at(-1) ?? 100) * Math.exp(value));
    this.#states.forEach((values, state) => {
      values.push(...row(probabilities, state).subarray(probabilities.columns - returns.length));
    });
  }

  chart(): RegimesChart {
    const last = this.#states.length - 1;
    const label = (state: number): string =>
      state === 0 ? " (calmest)" : state === last ? " (wildest)" : "";
    return {
      kind: "regimes",
      title: "Regimes",
      caption:
        "Each day is shaded by the state probabilities known at its close, from the latest fit before it.",
      dates: this.#dates,
      price: { name: "universe (geometric mean)", values: this.#prices },
      states: this.#states.map((values, state) => ({ name: `state ${state + 1}${label(state)}`, values })),
    };
  }
}

/** The spread of one asset's simulated return over the next `bars` days. */
export function fanChart(paths: HmmPaths, bars: number, date: string): FanChart {
  const quantiles = FAN_PERCENTILES.map((percentile) => ({ name: `${percentile}%`, values: [0] }));
  for (let bar = 1; bar <= bars; bar++) {
    const sorted = paths.advance(1).totals.data.toSorted();
    quantiles.forEach(({ values }, index) => {
      values.push(Math.expm1(quantile(sorted, FAN_PERCENTILES[index] / 100)));
    });
  }
  return {
    kind: "fan",
    title: "Simulated paths",
    caption: `The equally weighted universe's return from ${date}, over ${paths.totals.columns} paths.`,
    unit: "percent",
    quantiles,
  };
}
