// Books fills: changes the shares, follows each position from its first share to its last, and writes the events.
import { Cells } from "../../math/kernels/cells";
import {
  AMOUNT,
  CHANGE,
  CLOSED_AT,
  CLOSED_COUNT,
  CODE,
  COST,
  COSTS,
  ENTRY_PRICE,
  EVENT_CELLS,
  EVENT_COUNT,
  EVENT_PRICE,
  EVENT_TYPES,
  FEE,
  FEES,
  FILL_CELLS,
  OPENED_AT,
  OPENED_OR_CLOSED,
  POSITION_CELLS,
  PRICE,
  PROCEEDS,
  QUANTITY,
  QUOTE,
  QUOTED,
  SHARES,
  SLIPPAGE,
  SYMBOL,
  SYMBOL_ID,
  TRADED,
} from "./layout";
import { closed, events, findings, positions, shares, symbolCount } from "./state";

/** A fill that would leave less than this share of a position, by an error of floating point, closes it. */
const DUST = 1e-12;

/** Returns what the fills leave of `cash`. A row for no shares is passed over. */
export function book(fills: Cells, count: i32, index: i32, cash: f64): f64 {
  let left = cash;
  let quoted = 0.0;
  let traded = 0.0;
  let costs = 0.0;
  let eventCount = 0;
  let openedOrClosed = 0;
  for (let row = 0; row < count; row++) {
    const fill = fills.skip(row * FILL_CELLS);
    if (fill[QUANTITY] == 0) continue;
    const id = fill.whole(SYMBOL);
    const before = shares[id];
    if (abs(before + fill[QUANTITY]) < DUST * abs(before)) fill[QUANTITY] = -before;
    const quantity = fill[QUANTITY];
    const price = fill[PRICE];
    const quote = fill[QUOTE];
    const fee = fill[FEE];

    shares[id] = before + quantity;
    openedOrClosed += <i32>(before * (before + quantity) == 0);
    left -= quantity * price + fee;
    quoted += abs(quantity) * quote;
    traded += abs(quantity) * price;
    costs += fee + quantity * (price - quote);
    inline.always(addTrade(index, id, before, quantity, price, fee, quote));

    const event = events.skip(eventCount++ * EVENT_CELLS);
    event[CODE] = (fill[SYMBOL] + 1) * EVENT_TYPES;
    event[CHANGE] = quantity;
    event[EVENT_PRICE] = price;
    event[AMOUNT] = fee;
  }
  findings[QUOTED] = quoted;
  findings[TRADED] = traded;
  findings[COSTS] = costs;
  findings[EVENT_COUNT] = eventCount;
  findings[OPENED_OR_CLOSED] = openedOrClosed;
  return left;
}

/** Adds a trade to the symbol's position. `before` is the shares that were held, and `quote` the price before slippage. */
export function addTrade(
  index: i32,
  id: i32,
  before: f64,
  quantity: f64,
  price: f64,
  fee: f64,
  quote: f64,
): void {
  const position = positions.skip(id * POSITION_CELLS);
  const after = before + quantity;
  if (before * after > 0) {
    position[FEES] += fee;
    position[SLIPPAGE] += quantity * (price - quote);
    if (before * quantity < 0) position[PROCEEDS] -= quantity * price;
    else {
      position[ENTRY_PRICE] += ((price - position[ENTRY_PRICE]) * quantity) / after;
      position[SHARES] += quantity;
      position[COST] += quantity * price;
    }
    return;
  }
  // The trade closes a position, opens one, or does both. The two then share its costs.
  if (before != 0) {
    position[PROCEEDS] += before * price;
    position[FEES] -= (fee * before) / quantity;
    position[SLIPPAGE] -= before * (price - quote);
    closePosition(index, id);
  }
  if (after == 0) return;
  position[ENTRY_PRICE] = price;
  position[SHARES] = after;
  position[COST] = after * price;
  position[FEES] += (fee * after) / quantity;
  position[SLIPPAGE] = after * (price - quote);
  position[OPENED_AT] = index;
}

export function closePosition(index: i32, id: i32): void {
  const position = positions.skip(id * POSITION_CELLS);
  const record = closed.skip(findings.whole(CLOSED_COUNT) * POSITION_CELLS);
  findings[CLOSED_COUNT] += 1;
  position[CLOSED_AT] = index;
  position[SYMBOL_ID] = id;
  for (let cell = 0; cell < POSITION_CELLS; cell++) {
    record[cell] = position[cell];
    position[cell] = 0;
  }
}

/** Writes the ids of the symbols that are held, and returns how many there are. It needs room for one more. */
export function listHeld(ids: usize): i32 {
  let count = 0;
  for (let id = 0; id < symbolCount; id++) {
    store<i32>(ids + ((<usize>count) << 2), id);
    count += <i32>(shares[id] != 0);
  }
  return count;
}
