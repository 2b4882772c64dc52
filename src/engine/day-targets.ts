import type { Broker } from "../account/broker.js";
import { NOTABLE_MISS } from "../account/lots.js";
import { TargetColumns } from "../account/sizing.js";
import { TARGETS_MISSED } from "../account/warnings.js";
import type { Targets } from "./strategy/stages.js";

/** The day's final targets by symbol id, once they have been checked. One is filled again each day. */
export class DayTargets extends TargetColumns {
  readonly ids: Int32Array;

  constructor(symbolCount: number) {
    super(symbolCount);
    this.ids = new Int32Array(symbolCount);
  }

  /** Reads the holdings and their prices. */
  readAccount(broker: Broker): void {
    const { count, ids, committed, prices } = this;
    const closes = broker.closes.row(broker.index);
    for (let i = 0; i < count; i++) {
      committed[i] = broker.countCommitted(ids[i]);
      prices[i] = closes[ids[i]];
    }
  }

  /** Drops the targets of holdings that are within the band. A position is always opened, closed or reversed. */
  dropNear(band: number, equity: number): void {
    const { ids, weights, committed, prices } = this;
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const weight = (committed[i] * prices[i]) / equity;
      if (weight * weights[i] > 0 && Math.abs(weight - weights[i]) <= band) continue;
      for (const column of [ids, weights, committed, prices]) column[kept] = column[i];
      kept++;
    }
    this.count = kept;
  }

  toMap(symbols: readonly string[]): Targets {
    return new Map(Array.from(this.ids.subarray(0, this.count), (id, i) => [symbols[id], this.weights[i]]));
  }

  /** Adds up how far the orders leave each holding from its target, where that is less than a lot and so due to rounding. */
  checkRounding(broker: Broker): void {
    const { count, ids, weights, prices } = this;
    const {
      equity,
      settings: { lotSize },
    } = broker;
    const tooDear: number[] = [];
    let missed = 0;
    for (let i = 0; i < count; i++) {
      const shares = broker.countCommitted(ids[i]);
      const miss = Math.abs(weights[i] * equity - shares * prices[i]);
      if (weights[i] === 0 || miss >= lotSize * prices[i]) continue;
      missed += miss;
      if (shares === 0) tooDear.push(ids[i]);
    }
    if (missed > NOTABLE_MISS * equity) broker.warn(TARGETS_MISSED, tooDear);
  }
}
