/** A fall from a peak and the way back, as places in the curve. */
interface Drawdown {
  readonly peak: number;
  readonly trough: number;
  /** Left out if the curve ends below the peak. */
  readonly recovery?: number;
  /** Negative. */
  readonly depth: number;
  /** From the peak to the recovery, or to the end of the curve. */
  readonly bars: number;
}

/** Each level ÷ the highest so far − 1. */
export function underwater(levels: ArrayLike<number>): Float64Array {
  const depths = new Float64Array(levels.length);
  for (let i = 0, peak = 0; i < depths.length; i++) {
    if (levels[i] > peak) peak = levels[i];
    depths[i] = levels[i] / peak - 1;
  }
  return depths;
}

/** Every drawdown, deepest first. */
export function findDrawdowns(levels: ArrayLike<number>): Drawdown[] {
  const depths = underwater(levels);
  const drawdowns: Drawdown[] = [];
  for (let peak = 0, trough = 0, i = 1; i <= depths.length; i++) {
    if (i < depths.length && depths[i] < 0) {
      if (depths[i] < depths[trough]) trough = i;
      continue;
    }
    const recovery = i < depths.length ? i : undefined;
    const bars = (recovery ?? i - 1) - peak;
    if (trough > peak) drawdowns.push({ peak, trough, recovery, depth: depths[trough], bars });
    peak = trough = i;
  }
  return drawdowns.sort((a, b) => a.depth - b.depth);
}
