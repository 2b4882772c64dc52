import { Random } from "../../math/random.js";
import { sum } from "../../math/statistics.js";
import { DAY_MILLISECONDS } from "../day.js";
import type { Bars, CorporateAction, Posts, Snapshot } from "../market.js";
import { BARS_PER_YEAR, type Economy, SECTORS, shock } from "./economy.js";

const QUARTER_BARS = 63;
const SPLIT_ABOVE_PRICE = 240;
/** A hidden outlook of unit variance adds this much annual drift, and fades over about two months. */
const OUTLOOK_DRIFT = 0.06;
const OUTLOOK_PERSISTENCE = 0.98;
const POSTS_PER_BAR = 0.5;
/** The planted effect: how far a post's mood follows the company's own news of the next two months, in deviations. */
const FORESIGHT = 0.02;
const FORESIGHT_BARS = 42;

interface Company {
  readonly bars: Bars;
  readonly snapshots: Snapshot[];
  readonly posts: Posts;
}

interface CompanyPlan {
  readonly symbol: string;
  readonly sector: number;
  /** Whether it has a bar at a calendar index. */
  readonly trades: (index: number) => boolean;
}

/** Prices from a market, a sector and an own factor, and posts that see its future through much noise. */
export function simulateCompany(
  { symbol, sector, trades }: CompanyPlan,
  economy: Economy,
  seed: number,
): Company {
  const random = new Random(seed, symbol);
  const beta = 0.6 + 0.8 * random.uniform();
  const ownVolatility = (0.14 + 0.18 * random.uniform()) / Math.sqrt(BARS_PER_YEAR);
  const payout = random.uniform() < 0.3 ? 0 : (0.01 + 0.03 * random.uniform()) / 4;
  const payday = 1 + random.integer(QUARTER_BARS - 1);
  let price = 30 + 150 * random.uniform();
  let shares = (4e10 * Math.exp(0.9 * random.normal())) / price;
  let outlook = random.normal();

  const indices = economy.days.map((_, index) => index).filter((index) => trades(index));
  const [open, high, low, close, volume] = Array.from({ length: 5 }, () => new Float64Array(indices.length));
  const days = indices.map((index) => economy.days[index]);
  const actions: CorporateAction[] = [];
  const snapshots: Snapshot[] = [];
  const news = new Float64Array(days.length);
  const moods: { bar: number; mood: number }[] = [];
  for (let bar = 0; bar < days.length; bar++) {
    const index = indices[bar];
    if (bar % QUARTER_BARS === payday) {
      const split = price > SPLIT_ABOVE_PRICE ? 2 + random.integer(3) : 1;
      const dividend = (price / split) * payout;
      actions.push({ day: days[bar], split, dividend });
      price = price / split - dividend;
      shares *= split;
    }
    const volatility = ownVolatility * economy.turbulence[index];
    const common = beta * economy.market[index] + economy.sectors[sector][index];
    const drift = (OUTLOOK_DRIFT * outlook) / BARS_PER_YEAR - volatility ** 2 / 2;
    news[bar] = shock(random);
    const move = common + drift + volatility * news[bar];
    // The overnight gap is a quarter of the day's variance, and says nothing of the rest of the day.
    const gapNoise =
      Math.sqrt(3 / 16) * Math.hypot(volatility, 0.012 * beta * economy.turbulence[index] ** 2);
    open[bar] = price * Math.exp(move / 4 + gapNoise * random.normal());
    price *= Math.exp(move);
    close[bar] = price;
    high[bar] = Math.max(open[bar], price) * (1 + volatility * random.uniform());
    low[bar] = Math.min(open[bar], price) * (1 - volatility * random.uniform());
    volume[bar] = Math.round(shares * 0.004 * (0.5 + random.uniform() + (0.3 * Math.abs(move)) / volatility));
    if (bar % BARS_PER_YEAR === 0) {
      snapshots.push({ symbol, day: days[bar], sector: SECTORS[sector], marketCap: price * shares });
    }
    outlook = OUTLOOK_PERSISTENCE * outlook + Math.sqrt(1 - OUTLOOK_PERSISTENCE ** 2) * random.normal();
    if (random.uniform() < POSTS_PER_BAR) {
      moods.push({ bar, mood: 0.15 + 0.12 * outlook + 0.5 * random.normal() });
    }
  }
  const postDays = moods.map(({ bar }) => days[bar]);
  const scores = moods.map(({ bar, mood }) => {
    const coming = sum(news.subarray(bar + 1, bar + 1 + FORESIGHT_BARS)) / Math.sqrt(FORESIGHT_BARS);
    return Math.tanh(mood + FORESIGHT * coming);
  });
  const posts: Posts = {
    symbol,
    times: Float64Array.from(postDays).map((day) => (day + 0.625) * DAY_MILLISECONDS),
    knownOn: Int32Array.from(postDays),
    scores: Float64Array.from(scores),
  };
  return { bars: { symbol, days, open, high, low, close, volume, actions }, snapshots, posts };
}
