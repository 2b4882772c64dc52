export interface ModelErrors {
  readonly name: string;
  /** Of the next close, in the unit of the prices, so that dear symbols count most. */
  readonly mse: number;
  readonly mae: number;
  readonly rmse: number;
  /** Of the next return, where all symbols count alike. */
  readonly returnRmse: number;
  /** The same, over the forecasts up to each of the result's dates. */
  readonly runningReturnRmse: readonly number[];
}

/** Adds up one model's errors. */
export class ForecastTally {
  count = 0;
  /** For each day, the sum of its squared return errors. */
  readonly losses: number[] = [];
  readonly #running: number[] = [];
  #squares = 0;
  #absolutes = 0;
  #returnSquares = 0;
  #todaysLoss = 0;

  constructor(readonly name: string) {}

  /** `close` is the one from which the return is measured. */
  add(returnError: number, close: number): void {
    this.count++;
    this.#squares += (returnError * close) ** 2;
    this.#absolutes += Math.abs(returnError * close);
    this.#returnSquares += returnError ** 2;
    this.#todaysLoss += returnError ** 2;
  }

  endDay(): void {
    this.losses.push(this.#todaysLoss);
    this.#todaysLoss = 0;
    this.#running.push(Math.sqrt(this.#returnSquares / this.count));
  }

  errors(): ModelErrors {
    const mse = this.#squares / this.count;
    return {
      name: this.name,
      mse,
      mae: this.#absolutes / this.count,
      rmse: Math.sqrt(mse),
      returnRmse: Math.sqrt(this.#returnSquares / this.count),
      runningReturnRmse: this.#running,
    };
  }
}
