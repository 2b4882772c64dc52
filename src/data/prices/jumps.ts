import { quantile } from "../../math/statistics.js";
import { roundSplit } from "../adjustment.js";
import { indexFrom } from "../day.js";
import type { Finding } from "../findings.js";
import type { Bars } from "../market.js";
import { moveInto, roundingError, showsTrading, type Trading, usualMove } from "./moves.js";

// Tells an unadjusted split from a real move. The smaller the jump, the commoner real ones are, and so the
// further it must stand out from the moves around it. Each pair below is a threshold: the first for a day whose
// volume shows ordinary trading, and the second for one without a volume. Sizes are in usual moves.

const SMALL_SPLITS = [1.1, 1.2, 1.25, 4 / 3];
const USUAL_SPLITS = [
  ...SMALL_SPLITS,
  1.5,
  2,
  2.5,
  3,
  4,
  5,
  6,
  7,
  8,
  10,
  12,
  15,
  20,
  25,
  30,
  40,
  50,
  75,
  100,
];

const LARGE = { ratio: 1.7, moves: 4 };
const MIDDLING = { ratio: [1.32, 1.38], moves: [5, 8] };
const SMALL_MOVES = [8, 14];
const SMALLEST_MOVES = [12, 25];
/** How many times more trading it takes to show that a jump by just a split's ratio is real. */
const BUSY_DAY = 1.75;
/** Reverse splits are seldom smaller than 2 for 3. */
const LEAST_RISE = 1.45;
/** No smaller fall is looked at. */
export const LEAST_JUMP = 1.08;

/** A market's fall explains a stock's that is up to this many times larger, and none beyond a ratio of 3. */
const MOST_LEVERAGE = 10;
const LEAST_MARKET_MOVE = 0.025;
const LARGEST_SHARED_MOVE = Math.log(3);

/**
 * The split, in new shares for each old one, that a bar's jump from the `expected` price looks like.
 * Undefined where the move looks real.
 */
export function apparentSplit(bars: Trading, bar: number, expected: number): number | undefined {
  const { open, high, low, close, volume } = bars;
  const move = Math.log(close[bar] / expected);
  const gap = open ? Math.log(open[bar] / expected) : move;
  const size = move * gap > 0 ? Math.min(Math.abs(move), Math.abs(gap)) : 0;
  if (size < Math.log(move > 0 ? LEAST_RISE : LEAST_JUMP)) return undefined;

  const usual = usualMove(bars, bar);
  const cheapest = Math.min(close[bar], close[bar - 1]);
  const moves = size / Math.max(usual, roundingError(cheapest) / cheapest);
  const ratio = Math.exp(Math.abs(gap));
  const nearest = nearestSplit(ratio);
  const evidence = volume && volume[bar] > 0 && volume[bar] !== volume[bar - 1] ? 0 : 1;
  const isAtSmallSplit =
    Math.abs(Math.log(ratio / nearest)) <= 2 * usual + 0.002 &&
    // Where prices otherwise stand still, a quote that was stale is the likelier cause.
    (evidence === 0 || usual > 1e-6) &&
    moves > (nearest === SMALL_SPLITS[0] ? SMALLEST_MOVES : SMALL_MOVES)[evidence];
  const standsOut =
    (size >= Math.log(LARGE.ratio) && moves > LARGE.moves) ||
    (size >= Math.log(MIDDLING.ratio[evidence]) && moves > MIDDLING.moves[evidence]) ||
    isAtSmallSplit;
  // A split may fall on a busy day, but a crash seldom opens at just a split's ratio and then stays there.
  const range = high && low ? Math.log(high[bar] / low[bar]) : Infinity;
  const isExact = nearest >= 1.5 && Math.abs(Math.log(ratio / nearest)) < size / 12 && range < size / 6;
  if (!standsOut || showsTrading(bars, bar, size, isExact ? BUSY_DAY : 1)) return undefined;
  const exact = roundSplit(ratio, 1e-5);
  const split = Number.isInteger(exact * 20) || ratio > 120 ? exact : nearest;
  return move < 0 ? split : 1 / split;
}

function nearestSplit(ratio: number): number {
  const distance = (split: number): number => Math.abs(Math.log(ratio / split));
  return USUAL_SPLITS.reduce((best, split) => (distance(split) < distance(best) ? split : best));
}

/** Drops the apparent splits of days on which a quarter of the other symbols also made a large move that way. */
export function excuseSharedMoves(findings: readonly Finding[], market: readonly Bars[]): Finding[] {
  return findings.filter(({ symbol, row, move }) => {
    if (row === undefined || move === undefined || Math.abs(move) > LARGEST_SHARED_MOVE) return true;
    const others: number[] = [];
    for (const { symbol: other, days, close, actions } of market) {
      const bar = indexFrom(days, row.day);
      if (other === symbol || bar === 0 || days[bar] !== row.day) continue;
      const hasAction = actions?.some(({ day }) => day > days[bar - 1] && day <= row.day);
      if (!hasAction) others.push(moveInto(close, bar) * Math.sign(move));
    }
    // Two classes of one company's shares split together.
    const isTwin = others.filter((other) => other > LEAST_MARKET_MOVE).length === 1;
    if (others.length === 0 || (isTwin && Math.max(...others) > 0.9 * Math.abs(move))) return true;
    const shared = quantile(Float64Array.from(others).sort(), 0.75);
    return shared < Math.max(LEAST_MARKET_MOVE, Math.abs(move) / MOST_LEVERAGE);
  });
}
