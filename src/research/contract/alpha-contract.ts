import { AssertionError } from "node:assert";
import { parseDay } from "../../data/day.js";
import type { Market } from "../../data/market.js";
import { sampleMarket } from "../../data/sample/sample-market.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { AlphaModel } from "../../engine/strategy/stages.js";
import { Strategy } from "../../engine/strategy/strategy.js";
import type { Schedule } from "../../market/schedule.js";
import { measureBarsPerYear } from "../../market/year-length.js";
import { InsightWeighting } from "../../portfolio/insight-weighting.js";
import { backtest } from "../backtest.js";
import { withOtherFuture } from "./other-future.js";

export interface ContractOptions {
  /** Default: six simulated symbols, with a listing, a delisting and a halt, for a year beyond the warm-up. */
  readonly market?: Market;
  /** Default: as soon as the alpha has its warm-up. */
  readonly from?: string;
  /** The schedule of an alpha that has none of its own. Default `"monthly"`. */
  readonly rebalance?: Schedule;
}

/** Sums over symbols may round differently in another order. */
const ORDER_TOLERANCE = 1e-9;
const FIELDS = ["score", "expectedReturn", "confidence", "stdev", "weight", "horizonBars"] as const;

/**
 * Rejects with an `AssertionError` unless the alpha gives valid insights, and the same ones when it is run
 * again, when the run ends early, when all later data is different, and when its symbols come in another order.
 * `createAlpha` makes a fresh alpha for each run. It is handed that run's market, for an alpha that prepares
 * data of its own.
 */
export async function checkAlphaContract(
  createAlpha: (market: Market) => AlphaModel,
  options: ContractOptions = {},
): Promise<void> {
  const warmUpBars = (): number => createAlpha(sampleMarket({ symbols: 6, years: 1 })).warmUpBars ?? 0;
  const { market = sampleMarket({ symbols: 6, years: 1 + warmUpBars() / 252 }), from, rebalance } = options;
  const barsPerYear = Math.ceil(measureBarsPerYear(market.days));
  const run = async (alpha: AlphaModel, data: Market, to?: string): Promise<readonly IssuedInsight[]> => {
    class Contract extends Strategy {
      readonly alphas = [alpha];
      readonly portfolio = new InsightWeighting({ longOnly: true });
      readonly rebalance = rebalance;
    }
    return (await backtest(Contract, { market: data, from, to, barsPerYear })).insights;
  };

  const insights = await run(createAlpha(market), market);
  if (insights.length === 0)
    throw new AssertionError({ message: "The alpha gave no insights, so nothing was checked." });
  const cut = insights[Math.floor((insights.length - 1) / 2)].date;
  const upToCut = (all: readonly IssuedInsight[]): IssuedInsight[] => all.filter(({ date }) => date <= cut);
  const changed = withOtherFuture(market, parseDay(cut));

  expectSame("when run again", insights, await run(createAlpha(market), market), 0);
  expectSame(
    `when the run ends on ${cut}`,
    upToCut(insights),
    await run(createAlpha(market), market, cut),
    0,
  );
  expectSame(
    `when the data after ${cut} changes`,
    upToCut(insights),
    upToCut(await run(createAlpha(changed), changed)),
    0,
  );
  expectSame(
    "when the symbols are reversed",
    insights,
    await run(reversed(createAlpha(market)), market),
    ORDER_TOLERANCE,
  );
}

function reversed(alpha: AlphaModel): AlphaModel {
  const { name, warmUpBars, schedule } = alpha;
  return {
    name,
    warmUpBars,
    schedule,
    update: (slice) => alpha.update({ ...slice, symbols: slice.symbols.toReversed() }),
    onUniverseChanged: (changes) => alpha.onUniverseChanged?.(changes),
  };
}

function expectSame(
  when: string,
  expected: readonly IssuedInsight[],
  actual: readonly IssuedInsight[],
  tolerance: number,
): void {
  const subject = ({ date, symbol, versus }: IssuedInsight): string =>
    `${symbol}${versus === undefined ? "" : ` versus ${versus}`} of ${date}`;
  const fail = (insight: IssuedInsight, fault: string): never => {
    throw new AssertionError({ message: `The insight on ${subject(insight)} ${fault} ${when}.` });
  };
  const unmatched = new Map(actual.map((insight) => [subject(insight), insight]));
  for (const insight of expected) {
    const other = unmatched.get(subject(insight)) ?? fail(insight, "is missing");
    unmatched.delete(subject(insight));
    for (const field of FIELDS) {
      const [before, after] = [insight[field], other[field]];
      if (before !== after && !(Math.abs(Number(before) - Number(after)) <= tolerance)) {
        fail(insight, `changes its ${field} from ${before} to ${after}`);
      }
    }
  }
  for (const insight of unmatched.values()) fail(insight, "appears only");
}
