// An instance of the kernels serves one account at a time. These say where its numbers are, and what trading costs it.
import { Cells } from "../../math/kernels/cells";

const NOWHERE = changetype<Cells>(0);

export let symbolCount = 0;
/** By symbol id: the shares held, those of the plain market order, and the day's quote. */
export let shares = NOWHERE;
export let orders = NOWHERE;
export let quotes = NOWHERE;
/** By symbol id. It is all zeros between calls. */
export let tally = NOWHERE;
/** A row for each symbol id. */
export let positions = NOWHERE;
/** Rows that TypeScript copies into its logs after each call. */
export let events = NOWHERE;
export let closed = NOWHERE;
export let findings = NOWHERE;

export let feeBps = 0.0;
export let feePerShare = 0.0;
export let minimumFee = 0.0;
export let slippage = 0.0;

export function placeColumns(count: i32, held: Cells, ordered: Cells, quoted: Cells, spare: Cells): void {
  symbolCount = count;
  shares = held;
  orders = ordered;
  quotes = quoted;
  tally = spare;
}

export function placeRows(open: Cells, logged: Cells, ended: Cells, found: Cells): void {
  positions = open;
  events = logged;
  closed = ended;
  findings = found;
}

export function setCosts(basisPoints: f64, perShare: f64, minimum: f64, slipped: f64): void {
  feeBps = basisPoints;
  feePerShare = perShare;
  minimumFee = minimum;
  slippage = slipped;
}
