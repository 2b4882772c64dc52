import type { ExitPrices, Order } from "../account/order.js";
import { intendedName } from "../core/misspelling.js";

const PRICES = ["limit", "stop", "stopLoss", "takeProfit"] as const;
const FIELDS: readonly string[] = ["symbol", "quantity", ...PRICES, "trail", "at", "expiresBars"];

/** Whether an order has only a symbol and a quantity, or other fields that are left undefined. */
export function isPlain(order: Order): boolean {
  for (const field in order) {
    if (field !== "symbol" && field !== "quantity" && order[field as keyof Order] !== undefined) return false;
  }
  return true;
}

/** What is wrong with an order's further terms, as words that follow "an order". `close` is the symbol's latest. */
export function findOrderFault(order: Order, close: number): string | undefined {
  for (const field in order) {
    if (FIELDS.includes(field)) continue;
    const meant = intendedName(field, FIELDS);
    return `with the unknown field "${field}". ${meant ? `Write "${meant}"` : `The fields are: ${FIELDS.join(", ")}`}`;
  }
  for (const field of PRICES) {
    const price = order[field];
    if (price !== undefined && !isPrice(price))
      return `whose ${field} is ${quote(price)}, which must be a price above 0`;
  }
  const { limit, stop, trail, at, expiresBars } = order;
  if (trail !== undefined && !(isPrice(trail) && trail < 1)) {
    return `whose trail is ${quote(trail)}, which must be a fraction between 0 and 1. Write 5% as 0.05`;
  }
  if (trail !== undefined && (limit ?? stop) !== undefined)
    return "with a trail and a limit or stop. Give one";
  if (at !== undefined && at !== "open" && at !== "close")
    return `whose "at" is ${quote(at)}. Write "open" or "close"`;
  const rests = (limit ?? stop ?? trail) !== undefined;
  if (rests && at === "close")
    return 'with at: "close" and a limit, stop or trail. Only a market order can wait for the close';
  if (expiresBars !== undefined && !(Number.isInteger(expiresBars) && expiresBars >= 1)) {
    return `whose expiresBars is ${quote(expiresBars)}, which must be a whole number of at least 1`;
  }
  return findExitFault(order, close);
}

/** The same for what a risk model's `exits` gave. */
export function findExitPricesFault(exits: ExitPrices): string | undefined {
  if (typeof exits !== "object" || exits === null) return "did not return an object";
  for (const [field, price] of Object.entries(exits)) {
    if (field !== "stopLoss" && field !== "takeProfit")
      return `gave "${field}". It may give stopLoss and takeProfit`;
    if (price !== undefined && !isPrice(price))
      return `gave a ${field} of ${quote(price)}, which must be a price above 0`;
  }
  return undefined;
}

/** An exit that is beyond every price at which the entry is expected would close it at once. */
function findExitFault(order: Order, close: number): string | undefined {
  const { quantity, limit = close, stop = close, stopLoss, takeProfit } = order;
  const [lowest, highest] = [Math.min(close, limit, stop), Math.max(close, limit, stop)];
  const [under, over] = quantity > 0 ? [stopLoss, takeProfit] : [takeProfit, stopLoss];
  if (under !== undefined && under < 0.5 && under < lowest / 20) {
    return `with an exit at ${under}, far below the close of ${close}. Exits are prices, not fractions`;
  }
  const isReversed =
    (under ?? 0) > highest || (over ?? Infinity) < lowest || (under ?? 0) > (over ?? Infinity);
  if (quantity === 0 || !isReversed) return undefined;
  const sides = quantity > 0 ? "A purchase has its stopLoss below" : "A short sale has its stopLoss above";
  return `with an exit on the wrong side of the close of ${close}. ${sides} its price, and its takeProfit on the other side`;
}

const isPrice = (value: number): boolean => Number.isFinite(value) && value > 0;
const quote = (value: unknown): string => (typeof value === "string" ? JSON.stringify(value) : String(value));
