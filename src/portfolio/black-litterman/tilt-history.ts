import type { PortfolioContext } from "../../engine/strategy/stages.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import { dot } from "../../math/linalg/matrix.js";
import {
  inverseRoots,
  multiplyEntries,
  newVector,
  scaleVector,
  subtractVectors,
} from "../../math/linalg/vector.js";
import { clamp } from "../../math/statistics.js";
import type { Allocation } from "../allocator.js";
import { realign } from "../realign.js";

/** The age at which a day counts half in the ratio of realised to predicted risk. */
const RISK_HALF_LIFE_BARS = 252;
/** That ratio starts at 1, with the weight of this many days. */
const PRIOR_BARS = 21;
/** The share of the signal's measured persistence that is kept from one rebalance to the next. */
const PERSISTENCE_MEMORY = 0.9;

interface Rebalance {
  readonly symbols: readonly string[];
  readonly tradingDays: number;
  readonly neutral: Float64Array;
  readonly tilt: Float64Array;
  /** The tilt's predicted variance for one bar. */
  readonly variance: number;
  readonly signal: Float64Array;
}

interface TiltOutlook {
  /** The previous tilt, as prices have moved it since. There is none before the first rebalance. */
  readonly tilt?: Float64Array;
  /** How many rebalances a signal lasts. */
  readonly life: number;
  /** By how much the tilts have been riskier than the risk model predicted; at least 1. */
  readonly riskBias: number;
}

/** Learns from the portfolio's past tilts how long its signals last, and how risky its tilts really are. */
export class TiltHistory {
  #last: Rebalance | undefined;
  #signal: Float64Array = new Float64Array(0);
  readonly #risk = { bars: PRIOR_BARS, ratios: PRIOR_BARS };
  readonly #persistence = { count: 0, correlations: 0 };

  /** `shift` is today's posterior − prior. */
  advance(
    context: PortfolioContext,
    symbols: readonly string[],
    covariance: Covariance,
    shift: Float64Array,
  ): TiltOutlook {
    const last = this.#last;
    this.#signal = toSignal(shift, covariance);
    if (!last) return { life: 1, riskBias: 1 };
    const tilt = realign(this.#follow(last, context), last.symbols, symbols);
    const persistence = this.#persistence;
    const correlation = dot(realign(last.signal, last.symbols, symbols), this.#signal);
    if (correlation !== 0) {
      persistence.count = PERSISTENCE_MEMORY * persistence.count + 1;
      persistence.correlations = PERSISTENCE_MEMORY * persistence.correlations + correlation;
    }
    const fading = 1 - (persistence.correlations / persistence.count || 0);
    const longest = Math.max(context.barsPerYear / context.holdingBars, 1);
    return {
      tilt,
      life: 1 / clamp(fading, 1 / longest, 1),
      riskBias: Math.sqrt(Math.max(this.#risk.ratios / this.#risk.bars, 1)),
    };
  }

  /** Records what was decided after the latest `advance`. */
  add(
    context: PortfolioContext,
    symbols: readonly string[],
    covariance: Covariance,
    { weights, neutral }: Allocation,
  ): void {
    const tilt = subtractVectors(weights, neutral);
    const variance = dot(tilt, covariance.times(tilt)) / context.barsPerYear;
    this.#last = {
      symbols,
      tradingDays: context.slice.history.tradingDays,
      neutral,
      tilt,
      variance,
      signal: this.#signal,
    };
  }

  /** Measures the tilt's daily returns since its rebalance, and returns what they have made of it. */
  #follow(
    { symbols, tradingDays, neutral, tilt, variance }: Rebalance,
    { slice }: PortfolioContext,
  ): Float64Array {
    const { history } = slice;
    const bars = history.tradingDays - tradingDays;
    if (!(variance > 0) || bars === 0) return tilt;
    const active = newVector(bars);
    const grown = newVector(symbols.length);
    let growth = 1;
    for (let i = 0; i < symbols.length; i++) {
      const returns = history.returnsView(symbols[i], bars);
      let level = 1;
      for (let day = 0; day < returns.length; day++) {
        active[day] += tilt[i] * level * returns[day];
        level *= 1 + returns[day];
      }
      grown[i] = tilt[i] * level;
      growth += neutral[i] * (level - 1);
    }
    const kept = 0.5 ** (bars / RISK_HALF_LIFE_BARS);
    this.#risk.bars = kept * this.#risk.bars + bars;
    this.#risk.ratios = kept * this.#risk.ratios + dot(active, active) / variance;
    return scaleVector(grown, 1 / growth);
  }
}

/** The shift in units of each asset's risk, scaled to length 1; or zeros. */
function toSignal(shift: Float64Array, { variances }: Covariance): Float64Array {
  const scores = multiplyEntries(shift, inverseRoots(variances));
  const length = Math.sqrt(dot(scores, scores));
  return length > 0 ? scaleVector(scores, 1 / length) : scores;
}
