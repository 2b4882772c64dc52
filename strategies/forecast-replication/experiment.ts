import { type Comparison, compare, InputError, type Market, type Metrics } from "credence";
import ForecastViews from "./strategy.js";

export const HOLDING_BARS: readonly number[] = [5, 10, 20];
const FROM = "2022-06-01";
const TO = "2024-05-31";
const INDEX = "SSE50";
const STOCKS = 22;

export interface Job {
  readonly model: string;
  readonly holdingBars: number;
  readonly seed: number;
}

export interface Outcome extends Job {
  /** Without costs, as in the paper, and with them. */
  readonly free: Partial<Metrics>;
  readonly costed: Partial<Metrics>;
}

/** The stocks with the most bars before the test: long listed and seldom halted. Ties go to the lower code. */
export function longestListed({ securities, days, dates }: Market): string[] {
  const firstTestDay = days[dates.findIndex((date) => date >= FROM)];
  if (firstTestDay === undefined) throw new InputError(`The data ends before the test begins on ${FROM}.`);
  return securities
    .map((security) => ({
      symbol: security.symbol,
      bars: security.days.filter((day) => day < firstTestDay).length,
    }))
    .sort((a, b) => b.bars - a.bars)
    .slice(0, STOCKS)
    .map(({ symbol }) => symbol);
}

/** The model's outcome, then those of equal weight and the index. The second run finds its fits in the cache. */
export async function runJob(market: Market, job: Job): Promise<Outcome[]> {
  const { model, holdingBars, seed } = job;
  const run = (feeBps: number, slippageBps: number): Promise<Comparison> =>
    compare(ForecastViews, {
      market,
      symbols: longestListed(market),
      from: FROM,
      to: TO,
      param: { model, holdingBars },
      seed,
      feeBps,
      slippageBps,
      fractional: true,
      barsPerYear: 250,
      benchmark: INDEX,
    });
  const [free, costed] = [await run(0, 0), await run(8, 5)];
  const outcome = (
    name: string,
    metricsOf: (comparison: Comparison) => Partial<Metrics> | undefined,
  ): Outcome => ({
    ...job,
    model: name,
    free: metricsOf(free) ?? {},
    costed: metricsOf(costed) ?? {},
  });
  return [
    outcome(model, ({ portfolios }) => portfolios[0].metrics),
    outcome(
      "equal-weight",
      ({ portfolios }) => portfolios.find(({ name }) => name === "equal-weight")?.metrics,
    ),
    outcome(INDEX, ({ benchmark }) => benchmark?.metrics),
  ];
}
