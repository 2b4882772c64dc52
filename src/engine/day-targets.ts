import type { Broker } from "../account/broker.js";
import { TargetColumns } from "../account/sizing.js";
import { NOTABLE_MISS, TARGETS_MISSED } from "../account/warnings.js";
import type { Targets } from "./strategy/stages.js";
import { FreshTargets } from "./targets.js";

/** The day's final targets by symbol id, once they have been checked. One is filled again each day. */
export class DayTargets extends TargetColumns {
  readonly ids: Int32Array;
  /** By symbol id, the calendar index of the latest rebalance that gave it a target. */
  readonly #namedOn: Int32Array;

  constructor(symbolCount: number) {
    super(symbolCount);
    this.ids = new Int32Array(symbolCount);
    this.#namedOn = new Int32Array(symbolCount).fill(-1);
  }

  /** Takes the weights other than 0. */
  fill(symbolIds: Int32Array, given: Float64Array): void {
    const { ids, weights } = this;
    let count = 0;
    // Each is written and then counted or not, which spares a branch that the processor cannot predict.
    for (let i = 0; i < symbolIds.length; i++) {
      const weight = given[i];
      ids[count] = symbolIds[i];
      weights[count] = weight;
      count += +(weight !== 0);
    }
    this.count = count;
  }

  /** Adds a target of zero for each symbol that has none, and is held or has an order. */
  sellTheRest(broker: Broker): void {
    const { ids, weights } = this;
    const namedOn = this.#namedOn;
    const { index } = broker;
    let { count } = this;
    if (count === namedOn.length) return;
    for (let i = 0; i < count; i++) namedOn[ids[i]] = index;
    const active = broker.listActive();
    for (let i = 0; i < active.length; i++) {
      if (namedOn[active[i]] === index) continue;
      ids[count] = active[i];
      weights[count++] = 0;
    }
    this.count = count;
  }

  /** Reads the holdings and their prices. */
  readAccount(broker: Broker): void {
    const { count, ids, committed, prices } = this;
    const closes = broker.closes.row(broker.index);
    const { shareColumn } = broker.ledger;
    const hasOrders = !broker.orders.isEmpty;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      committed[i] = hasOrders ? broker.countCommitted(id) : shareColumn[id];
      prices[i] = closes[id];
    }
  }

  /** Drops the targets of holdings that are within the band. A position is always opened, closed or reversed. */
  dropNear(band: number, equity: number): void {
    const { ids, weights, committed, prices } = this;
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const weight = (committed[i] * prices[i]) / equity;
      if (weight * weights[i] > 0 && Math.abs(weight - weights[i]) <= band) continue;
      ids[kept] = ids[i];
      weights[kept] = weights[i];
      committed[kept] = committed[i];
      prices[kept++] = prices[i];
    }
    this.count = kept;
  }

  toMap(symbols: readonly string[]): Targets {
    const targets = new FreshTargets();
    for (let i = 0; i < this.count; i++) targets.set(symbols[this.ids[i]], this.weights[i]);
    return targets;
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
