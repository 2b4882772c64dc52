// The rows of numbers that the kernels and TypeScript both read. Each constant is a cell's place in its row.

// A fill.
export const SYMBOL = 0;
/** Negative for a sale. */
export const QUANTITY = 1;
/** The price before slippage. */
export const QUOTE = 2;
/** Slippage stops at this price, where the order has a limit. Otherwise it is NaN. */
export const WORST_PRICE = 3;
export const PRICE = 4;
export const FEE = 5;
/** The market impact, as a fraction of the price. It is set only where the run has any. */
export const IMPACT = 6;
/** Where a fill has to be cut: the shares that close a position, and the rest. */
export const CLOSING = 7;
export const OPENING = 8;
export const FILL_CELLS = 9;

// A position. The cells that every fill changes come first, so that they share a line of the cache.
export const ENTRY_PRICE = 0;
export const SHARES = 1;
export const COST = 2;
export const PROCEEDS = 3;
export const FEES = 4;
export const SLIPPAGE = 5;
export const DIVIDENDS = 6;
export const BORROWING = 7;
export const OPENED_AT = 8;
export const CLOSED_AT = 9;
export const SYMBOL_ID = 10;
export const POSITION_CELLS = 11;

// An event in the log. Its code is (its symbol's id + 1) × EVENT_TYPES + its type. A fill's type is 0, and an event
// that concerns only cash has the id −1.
export const CODE = 0;
export const CHANGE = 1;
export const EVENT_PRICE = 2;
/** A fill's fee, or any other event's cash. */
export const AMOUNT = 3;
export const EVENT_CELLS = 4;
export const EVENT_TYPES = 8;

// What the latest call has found. `gather` writes the first four, and `book` the rest.
export const SALE_COUNT = 0;
export const PURCHASE_COUNT = 1;
export const SALE_VALUE = 2;
export const PURCHASE_VALUE = 3;
/** The value of the fills before slippage and after it, and their fees and slippage. */
export const QUOTED = 4;
export const TRADED = 5;
export const COSTS = 6;
/** How many events it has written, and how many positions it has opened or closed. */
export const EVENT_COUNT = 7;
export const OPENED_OR_CLOSED = 8;
/** How many closed positions are waiting to be taken. */
export const CLOSED_COUNT = 9;
export const FINDING_CELLS = 10;
