import { Random } from "../../math/random.js";
import type { Series } from "../market.js";

export const SECTORS = ["Technology", "Health Care", "Financials", "Industrials", "Consumer", "Energy"];
export const BARS_PER_YEAR = 252;

/** Calm, ordinary and crisis: the market's annual drift and volatility, and the mean length of a stay in bars. */
const REGIMES = [
  { drift: 0.16, volatility: 0.1, stayBars: 160, next: [0, 0.9, 0.1] },
  { drift: 0.05, volatility: 0.17, stayBars: 90, next: [0.7, 0, 0.3] },
  { drift: -0.3, volatility: 0.36, stayBars: 35, next: [0.2, 0.8, 0] },
];

/** What all symbols share, with an entry for each day. */
export interface Economy {
  readonly days: Int32Array;
  /** Log returns. */
  readonly market: Float64Array;
  readonly sectors: readonly Float64Array[];
  /** Scales each symbol's own volatility with the regime. */
  readonly turbulence: Float64Array;
  readonly series: readonly Series[];
}

/** Unit variance with fat tails: one draw in twenty is three times as wide. */
export function shock(random: Random): number {
  return (random.normal() * (random.uniform() < 0.05 ? 3 : 1)) / Math.sqrt(0.95 + 0.05 * 9);
}

export function simulateEconomy(days: Int32Array, seed: number): Economy {
  const random = new Random(seed, "economy");
  const column = (): Float64Array => new Float64Array(days.length);
  const [market, turbulence, index, fear, rates] = Array.from({ length: 5 }, column);
  const sectors = SECTORS.map(column);
  for (let bar = 0, state = 0, level = 1000, rate = 2; bar < days.length; bar++) {
    if (random.uniform() < 1 / REGIMES[state].stayBars)
      state = nextState(REGIMES[state].next, random.uniform());
    const { drift, volatility } = REGIMES[state];
    const daily = volatility / Math.sqrt(BARS_PER_YEAR);
    market[bar] = drift / BARS_PER_YEAR - daily ** 2 / 2 + daily * shock(random);
    turbulence[bar] = Math.sqrt(volatility / REGIMES[1].volatility);
    for (const sector of sectors) sector[bar] = 0.005 * turbulence[bar] * shock(random);
    level *= Math.exp(market[bar]);
    rate = Math.max(rate + 0.002 * (2 - rate) + 0.03 * random.normal(), 0);
    index[bar] = level;
    fear[bar] = 100 * volatility * Math.exp(0.2 * random.normal());
    rates[bar] = rate;
  }
  const knownOn = days.map((day) => day + 1);
  const series = Object.entries({ INDEX: index, RATE: rates, VOLATILITY: fear }).map(([name, values]) => ({
    name,
    days,
    knownOn,
    values,
  }));
  return { days, market, sectors, turbulence, series };
}

function nextState(probabilities: readonly number[], draw: number): number {
  let cumulative = 0;
  for (let state = 0; state < probabilities.length - 1; state++) {
    cumulative += probabilities[state];
    if (draw < cumulative) return state;
  }
  return probabilities.length - 1;
}
