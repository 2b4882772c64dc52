import type { CostModel } from "./costs.js";
import type { Fills } from "./fills.js";
import { CLOSING, OPENING, QUANTITY, QUOTE } from "./kernels/layout.js";
import type { Ledger } from "./ledger.js";
import { IDLE_SHARE } from "./sizing.js";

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
/** A share of the equity or of a budget this small is an error of floating point. */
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
    for (const fills of sides) fills.splitClosing();
    size += addUp(
      sides,
      (fills, row) => Math.abs(fills.get(row, CLOSING)) * account.lastClose(fills.symbolId(row)),
    );
    // A purchase that gaps up was within the limit when it was sized. One that rests below the market costs less.
    const cost = (fills: Fills, row: number): number =>
      countOpened(fills, row) * Math.min(account.lastClose(fills.symbolId(row)), fills.get(row, QUOTE));
    const findLeft = (): number => size - addUp(sides, cost);
    const left = findLeft();
    if (left < 0) this.#ration(sides, true, equity, { size, left, findLeft, cost });
  }

  afford(purchases: Fills, cash: number, { equity, index }: Valuation, costs: CostModel): void {
    const size = Math.max(cash + this.creditLine(equity), 0);
    const left = purchases.price(costs, index, size);
    if (left >= 0) return;
    this.#ration([purchases], purchases.splitClosing(), equity, {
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
    for (let side = 0; side < sides.length; side++) sides[side].shrink(scale, this.#lotSize);
    return budget.findLeft();
  }

  /** Rounding down takes all of an order for one share, so those that lost the most get a lot back while it is affordable. */
  #restoreLots(sides: readonly Fills[], scale: number, spare: number, { cost }: Budget): void {
    const lotSize = this.#lotSize;
    const losses = sides.flatMap((fills) =>
      Array.from({ length: fills.count }, (_, row) => {
        const lost = Math.abs(fills.get(row, OPENING)) * scale - countOpened(fills, row);
        return { fills, row, loss: Math.abs(lost) * fills.get(row, QUOTE) };
      }),
    );
    let left = spare;
    for (const { fills, row } of losses.sort((a, b) => b.loss - a.loss)) {
      const [quantity, opening] = [fills.get(row, QUANTITY), fills.get(row, OPENING)];
      if (countOpened(fills, row) + lotSize > Math.abs(opening)) continue;
      const before = cost(fills, row);
      fills.set(row, QUANTITY, quantity + Math.sign(opening) * lotSize);
      if (cost(fills, row) - before >= left * (1 - ROUNDING)) fills.set(row, QUANTITY, quantity);
      left -= cost(fills, row) - before;
    }
  }
}

/** The shares of a fill, as it stands, that do not close a position. */
function countOpened(fills: Fills, row: number): number {
  return Math.abs(fills.get(row, QUANTITY) - fills.get(row, CLOSING));
}

function addUp(sides: readonly Fills[], measure: (fills: Fills, row: number) => number): number {
  let total = 0;
  for (const fills of sides) for (let row = 0; row < fills.count; row++) total += measure(fills, row);
  return total;
}
