import type { Broker } from "../../account/broker.js";

const NAMES = [
  "equity",
  "cash",
  "exposure",
  "squaredExposure",
  "unitValue",
  "deposits",
  "traded",
  "costs",
] as const;

/** A value for each day of a run. */
export type Curves = Readonly<Record<(typeof NAMES)[number], Float64Array>>;

/** The account's figures at each close. */
export class AccountCurves {
  /** The number of days. */
  length = 0;
  readonly #columns: Curves;

  constructor(mostDays: number) {
    const cells = new Float64Array(NAMES.length * mostDays);
    this.#columns = makeCurves((_, place) => cells.subarray(place * mostDays, (place + 1) * mostDays));
  }

  addClose(broker: Broker): void {
    const day = this.length++;
    const columns = this.#columns;
    columns.equity[day] = broker.equity;
    columns.cash[day] = broker.ledger.cash;
    columns.exposure[day] = broker.exposure;
    columns.squaredExposure[day] = broker.squaredExposure;
    columns.unitValue[day] = broker.unitValue;
    columns.deposits[day] = broker.deposited;
    columns.traded[day] = broker.ledger.traded;
    columns.costs[day] = broker.ledger.tradingCosts;
  }

  /** Replaces two figures of the latest day. */
  restate(equity: number, unitValue: number): void {
    this.#columns.equity[this.length - 1] = equity;
    this.#columns.unitValue[this.length - 1] = unitValue;
  }

  /** A copy of the days from `start` up to `end`. */
  read(start = 0, end = this.length): Curves {
    return makeCurves((name) => this.#columns[name].slice(start, Math.min(end, this.length)));
  }
}

function makeCurves(make: (name: keyof Curves, place: number) => Float64Array): Curves {
  return Object.fromEntries(NAMES.map((name, place) => [name, make(name, place)])) as Curves;
}
