import type { OrderRecord } from "./order.js";

/** What is known of the prices over some part of a day. */
interface PricePath {
  readonly start: number;
  readonly low: number;
  readonly high: number;
  readonly end: number;
}

/**
 * The price at which a limit or stop order fills on a path, or NaN. It also moves a trailing stop, and turns a
 * stop-limit order that fires into a limit order.
 */
export function followPath(order: OrderRecord, path: PricePath): number {
  // The rules are written for a purchase. A sale is a purchase with every price negated.
  const side = Math.sign(order.quantity);
  const mirrored = side > 0 ? path : { start: -path.start, low: -path.high, high: -path.low, end: -path.end };
  const [stop, limit] = [side * order.stop, side * order.limit];
  if (Number.isNaN(stop)) return side * fillLimit(limit, mirrored);

  const { start, low, high, end } = mirrored;
  if (high >= stop) {
    const trigger = Math.max(start, stop);
    if (Number.isNaN(limit)) return side * trigger;
    order.stop = Number.NaN;
    if (trigger < limit) return side * trigger;
    // Unless it fired at the start, the low may have come before, and only the end is sure to have come after.
    return side * fillLimit(limit, { ...mirrored, start: trigger, low: trigger === start ? low : end });
  }

  const trailed = low * (1 + side * order.trail);
  if (!(trailed < stop)) return Number.NaN;
  order.stop = side * trailed;
  // Again, only the end is sure to have come after the best price.
  return end >= trailed ? order.stop : Number.NaN;
}

/** Others were in the queue first, so the price must pass the limit and not only touch it. */
function fillLimit(limit: number, { start, low }: PricePath): number {
  return low < limit ? Math.min(start, limit) : Number.NaN;
}
