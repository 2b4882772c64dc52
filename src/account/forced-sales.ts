import { barOn } from "../market/calendar.js";
import type { Broker } from "./broker.js";
import { roundToLots } from "./kernels/lots.js";
import { OrderRecord } from "./order.js";

/** A margin call leaves the gross exposure at most this share of that at which the next one would come. */
const SAFE_SHARE = 0.8;

export function isMarginCalled({ equity, exposure, settings }: Broker): boolean {
  return equity < settings.buyingPower.maintenance * exposure;
}

/**
 * If equity has fallen below the maintenance margin, this has the next open cut every position pro rata, until the gross
 * exposure is back within the limit. It counts the market orders that are waiting, so call it after they are placed.
 */
export function meetMarginCall(broker: Broker): boolean {
  if (!isMarginCalled(broker)) return false;
  const { ledger, orders, closes, index, equity, settings } = broker;
  const { maintenance, maxGross } = settings.buyingPower;
  const ids = [...new Set([...ledger.held, ...orders.listMarket().map(({ symbolId }) => symbolId)])];
  const planned = ids.map((id) => ledger.shares(id) + orders.marketShares(id));
  const gross = ids.reduce((total, id, i) => total + Math.abs(planned[i]) * closes.at(id, index), 0);
  const scale = (Math.min(maxGross, SAFE_SHARE / maintenance) * equity) / gross;
  if (scale >= 1) return true;
  ids.forEach((id, i) => {
    orders.placeMarket(id, roundToLots(planned[i] * scale, settings.lotSize) - ledger.shares(id));
  });
  return true;
}

/** Places sales at today's close that raise `amount` before costs, pro rata from the long positions that trade today. */
export function sellToRaise(broker: Broker, amount: number): OrderRecord[] {
  const { ledger, orders, closes, index, settings } = broker;
  const { market, lotSize } = settings;
  const ids = ledger.held.filter(
    (id) => ledger.shares(id) > 0 && barOn(market.securities[id], market.days, index) >= 0,
  );
  let unsold = ids.reduce((total, id) => total + ledger.shares(id) * closes.at(id, index), 0);
  let wanted = amount;
  const sales: OrderRecord[] = [];
  // Each sale is rounded up to whole lots, and the later ones are that much smaller.
  for (const id of ids) {
    if (wanted <= 0) break;
    const [shares, price] = [ledger.shares(id), closes.at(id, index)];
    const exact = wanted >= unsold ? shares : (shares * wanted) / unsold;
    const sale = new OrderRecord(id, "market");
    sale.quantity = -Math.min(lotSize === 0 ? exact : Math.ceil(exact / lotSize) * lotSize, shares);
    sale.atClose = true;
    orders.placeResting(sale);
    sales.push(sale);
    wanted += sale.quantity * price;
    unsold -= shares * price;
  }
  return sales;
}
