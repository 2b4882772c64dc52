import type { Chart } from "../../core/chart.js";
import type { Slice } from "../../engine/strategy/stages.js";
import type { ReturnForecast } from "./walk-forward.js";

interface Pending extends ReturnForecast {
  /** The symbol's bar count on the day of the forecast. */
  readonly bar: number;
}

/** Scores an alpha's forecasts as their horizons end, beside a forecast of no change. */
export class ForecastRecord {
  readonly #horizonBars: number;
  readonly #dates: string[] = [];
  readonly #errors: number[] = [];
  readonly #noChangeErrors: number[] = [];
  #pending: Pending[] = [];
  #scored = 0;
  #squares = 0;
  #noChangeSquares = 0;

  constructor(horizonBars: number) {
    this.#horizonBars = horizonBars;
  }

  /** Scores what has ended by today, and notes today's forecasts. */
  add({ date, history }: Slice, forecasts: readonly ReturnForecast[]): void {
    const waiting = forecasts.map((forecast) => ({ ...forecast, bar: history.barCount(forecast.symbol) }));
    const before = this.#scored;
    for (const forecast of this.#pending) {
      const age = history.barCount(forecast.symbol) - forecast.bar;
      if (age < this.#horizonBars) {
        waiting.push(forecast);
        continue;
      }
      const closes = history.closes(forecast.symbol, age + 1);
      const outcome = closes[this.#horizonBars] / closes[0] - 1;
      this.#scored++;
      this.#squares += (outcome - forecast.expectedReturn) ** 2;
      this.#noChangeSquares += outcome ** 2;
    }
    this.#pending = waiting;
    if (this.#scored === before) return;
    this.#dates.push(date);
    this.#errors.push(Math.sqrt(this.#squares / this.#scored));
    this.#noChangeErrors.push(Math.sqrt(this.#noChangeSquares / this.#scored));
  }

  charts(name: string): Chart[] {
    if (this.#scored === 0) return [];
    const chart: Chart = {
      kind: "lines",
      title: `${name}: forecast error`,
      caption: `The root mean square error of all ${this.#horizonBars}-bar return forecasts so far. The model has skill where its line is the lower one.`,
      unit: "percent",
      dates: this.#dates,
      lines: [
        { name, values: this.#errors },
        { name: "no-change", values: this.#noChangeErrors },
      ],
    };
    return [chart];
  }
}
