import type { CostModel } from "./costs.js";
import type { Fills } from "./fills.js";
import type { Ledger } from "./ledger.js";
import { fitToPosition, IDLE_SHARE, roundToLots } from "./lots.js";

/** The account as it stood at the close at which its orders were sized. */
export interface Valuation {
  readonly ledger: Ledger;
  readonly equity: number;
  /** Today's calendar index. */
  readonly index: number;
  /** That close, in today's shares. */
  lastClose(symbolId: number): number;
}

/** The rule for how much an account may hold. */
export interface BuyingPowerModel {
  /** The most gross exposure ÷ equity. */
  readonly maxGross: number;
  readonly canBorrow: boolean;
  /** The equity ÷ gross exposure below which positions are cut. */
  readonly maintenance: number;
  /** How far below zero the cash may go. */
  creditLine(equity: number): number;
  /** Cuts fills that would take the gross exposure past the limit. */
  limitExposure(sides: readonly Fills[], account: Valuation): void;
  /** Prices purchases, and cuts them to what `cash` and the credit line pay for. */
  afford(purchases: Fills, cash: number, account: Valuation, costs: CostModel): void;
}

/** What some fills take from a budget, as their quantities change. */
interface Budget {
  readonly size: number;
  /** What the fills leave of it as they were given, which is less than 0. */
  readonly left: number;
  findLeft(): number;
  cost(fills: Fills, row: number): number;
}

/** Without leverage, short sales may still take the gross exposure this far, as in a US margin account. */
const USUAL_MAX_GROSS = 2;
const ROUNDING = 1e-9;
/** Without this, errors of floating point would have half of all cuts done twice. */
const FIRST_MARGIN = 1e-14;

/**
 * Shrinks orders pro rata to the account's limits. The part of an order that closes a position is never cut, because a
 * loss must be able to end even when the proceeds of a short sale have been spent.
 */
export class MarginRules implements BuyingPowerModel {
  readonly maxGross: number;
  readonly canBorrow: boolean;
  readonly maintenance: number;
  readonly #lotSize: number;

  constructor(lotSize: number, leverage: number | undefined, maintenance: number) {
    this.maxGross = leverage ?? USUAL_MAX_GROSS;
    this.canBorrow = leverage !== undefined && leverage > 1;
    this.maintenance = maintenance;
    this.#lotSize = lotSize;
  }

  creditLine(equity: number): number {
    return this.canBorrow ? (this.maxGross - 1) * equity : 0;
  }

  limitExposure(sides: readonly Fills[], account: Valuation): void {
    const { ledger, equity } = account;
    let size = this.maxGross * equity * (1 + ROUNDING);
    for (const id of ledger.held) size -= Math.abs(ledger.shares(id)) * account.lastClose(id);
    for (const fills of sides) splitClosing(fills, ledger);
    size += addUp(
      sides,
      ({ closing, symbolIds }, row) => Math.abs(closing[row]) * account.lastClose(symbolIds[row]),
    );
    // A purchase that gaps up was within the limit when it was sized. One that rests below the market costs less.
    const cost = ({ quantities, closing, symbolIds, quotes }: Fills, row: number): number =>
      Math.abs(quantities[row] - closing[row]) * Math.min(account.lastClose(symbolIds[row]), quotes[row]);
    const findLeft = (): number => size - addUp(sides, cost);
    const left = findLeft();
    if (left < 0) this.#ration(sides, true, equity, { size, left, findLeft, cost });
  }

  afford(purchases: Fills, cash: number, { ledger, equity, index }: Valuation, costs: CostModel): void {
    const size = Math.max(cash + this.creditLine(equity), 0);
    const left = purchases.price(costs, index, size);
    if (left >= 0) return;
    this.#ration([purchases], splitClosing(purchases, ledger), equity, {
      size,
      left,
      findLeft: () => purchases.price(costs, index, size),
      cost: (_, row) => -purchases.price(costs, index, 0, row, row + 1),
    });
  }

  /** Scales the opening part of each fill, until their costs fit the budget. */
  #ration(sides: readonly Fills[], closesAny: boolean, equity: number, budget: Budget): void {
    // What an earlier cut left over by rounding buys nothing, or a speck of a share would count as a position.
    const speck = ROUNDING * equity;
    const spare = closesAny || budget.size <= speck ? this.#shrink(sides, 0, budget) : budget.size;
    if (spare <= speck) return;
    let { left } = budget;
    let scale = 1;
    // Minimum fees and market impact are not proportional, so the first scale may not be enough.
    for (let margin = FIRST_MARGIN; left < 0; margin *= 8) {
      scale *= (spare / (spare - left)) * Math.max(1 - margin, 0);
      left = this.#shrink(sides, scale, budget);
    }
    if (this.#lotSize > 0 && left > IDLE_SHARE * equity) this.#restoreLots(sides, scale, left, budget);
  }

  /** Returns what is then left of the budget. */
  #shrink(sides: readonly Fills[], scale: number, budget: Budget): number {
    const lotSize = this.#lotSize;
    for (let side = 0; side < sides.length; side++) {
      const { count, quantities, closing, opening } = sides[side];
      for (let row = 0; row < count; row++)
        quantities[row] = closing[row] + roundToLots(opening[row] * scale, lotSize);
    }
    return budget.findLeft();
  }

  /** Rounding down takes all of an order for one share, so those that lost the most get a lot back while it is affordable. */
  #restoreLots(sides: readonly Fills[], scale: number, spare: number, { cost }: Budget): void {
    const lotSize = this.#lotSize;
    const losses = sides.flatMap((fills) =>
      Array.from({ length: fills.count }, (_, row) => {
        const opened = fills.quantities[row] - fills.closing[row];
        return {
          fills,
          row,
          opened,
          loss: Math.abs(fills.opening[row] * scale - opened) * fills.quotes[row],
        };
      }),
    );
    let left = spare;
    for (const { fills, row, opened } of losses.sort((a, b) => b.loss - a.loss)) {
      const { quantities, opening } = fills;
      if (Math.abs(opened) + lotSize > Math.abs(opening[row])) continue;
      const [quantity, before] = [quantities[row], cost(fills, row)];
      quantities[row] += Math.sign(opening[row]) * lotSize;
      if (cost(fills, row) - before >= left * (1 - ROUNDING)) quantities[row] = quantity;
      left -= cost(fills, row) - before;
    }
  }
}

function addUp(sides: readonly Fills[], measure: (fills: Fills, row: number) => number): number {
  let total = 0;
  for (const fills of sides) for (let row = 0; row < fills.count; row++) total += measure(fills, row);
  return total;
}

/** Sets each fill's `closing` and `opening`, and says whether any closes. Fills in one symbol cannot close the same shares. */
function splitClosing(
  { count, symbolIds, quantities, closing, opening, resting }: Fills,
  ledger: Ledger,
): boolean {
  const closed = resting.length > 0 ? new Map<number, number>() : undefined;
  let closesAny = false;
  for (let row = 0; row < count; row++) {
    const id = symbolIds[row];
    const quantity = quantities[row];
    let part = 0;
    if (ledger.shares(id) * quantity < 0) {
      const before = closed?.get(id) ?? 0;
      part = fitToPosition(quantity, ledger.shares(id) + before);
      closed?.set(id, before + part);
      closesAny = true;
    }
    closing[row] = part;
    opening[row] = quantity - part;
  }
  return closesAny;
}
