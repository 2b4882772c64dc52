import type { Account } from "../account/account.js";
import { sizeOrders, TargetColumns } from "../account/sizing.js";
import type { Targets } from "../engine/strategy/stages.js";

/** The shares to order for each target, in the order of the targets. */
export function sizeTargets(account: Account, targets: Targets): Float64Array {
  const columns = new TargetColumns(targets.size);
  for (const [symbol, weight] of targets) {
    const i = columns.count++;
    columns.weights[i] = weight;
    columns.committed[i] = -account.quantityToReach(symbol, 0);
    columns.prices[i] = account.price(symbol);
  }
  sizeOrders(columns, account);
  return columns.quantities;
}
