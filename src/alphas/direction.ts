/** A smaller return is the rounding of an adjustment, not a move. */
const LEAST_MOVE = 1e-12;

/** 1 for a rise, −1 for a fall, and 0 for neither. */
export function classifyDirection(simpleReturn: number): number {
  return +(simpleReturn > LEAST_MOVE) - +(simpleReturn < -LEAST_MOVE);
}
