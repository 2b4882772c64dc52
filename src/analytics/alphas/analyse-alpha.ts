import { append } from "../../core/lists.js";
import type { Market } from "../../data/market.js";
import { ForwardReturns } from "../../market/holding-returns.js";
import { median } from "../../math/median.js";
import { rankValues } from "../../math/ranks/ranks.js";
import { mean, sum } from "../../math/statistics.js";
import { finiteOrNull } from "../metrics.js";
import type { AlphaForecasts } from "./forecasts.js";
import { rankIc } from "./information-coefficient.js";
import { type OverlapFigures, OverlapStudy } from "./overlap-study.js";
import { OverlappingSeries } from "./overlapping-mean.js";
import { type SectorFigures, SectorStudy } from "./sector-study.js";
import { type HorizonFigures, Study } from "./study.js";
import { judge, type Verdict } from "./verdict.js";

interface AnalysisSettings {
  readonly market: Market;
  /** The last calendar index that a return may reach. */
  readonly lastIndex: number;
  readonly barsPerYear: number;
  /** Ascending. */
  readonly horizons: readonly number[];
  readonly quantiles: number;
}

interface RankIcEstimate {
  readonly rankIc: number | null;
  readonly rankIcError: number | null;
}

export interface HorizonAnalysis extends HorizonFigures, Verdict {
  readonly years: readonly (RankIcEstimate & { readonly year: number })[];
}

/** Its verdict, decay, added IC and `history` are for `horizonBars`. */
export interface AlphaAnalysis extends Verdict, OverlapFigures {
  readonly name: string;
  /** Of the horizons that were studied, the nearest to that of its own views. */
  readonly horizonBars: number;
  readonly updates: number;
  /** The mean number of symbols with a forecast, and their share of the universe. */
  readonly meanSymbols: number | null;
  readonly coverage: number | null;
  readonly horizons: readonly HorizonAnalysis[];
  /** The rank IC when its forecasts are acted on so many bars late. */
  readonly decay: readonly (RankIcEstimate & { readonly delayBars: number })[];
  readonly sectors: readonly SectorFigures[];
  readonly sectorNeutral: readonly HorizonFigures[];
  /** Update by update. */
  readonly history: Readonly<
    Record<"rankIc" | "spread", { readonly dates: string[]; readonly values: number[] }>
  >;
}

export function analyseAlpha(
  alpha: AlphaForecasts,
  all: readonly AlphaForecasts[],
  given: AnalysisSettings,
): AlphaAnalysis {
  const { market, lastIndex, barsPerYear, horizons, quantiles } = given;
  const { name, updates, memberCount } = alpha;
  const symbolCount = market.symbols.length;
  const settings = { horizons, quantiles, symbolCount };
  const main = findNearest(
    horizons,
    median(updates.flatMap(({ ids, horizonBars }) => (ids.length > 0 ? horizonBars : []))),
  );
  const horizonBars = horizons[main];

  const forward = new ForwardReturns(market, lastIndex);
  const study = new Study(settings);
  const sectors = new SectorStudy(market, settings);
  const overlap = new OverlapStudy(
    all.filter((other) => other !== alpha),
    horizonBars,
    settings,
  );
  const delayed = horizons.map(() => new OverlappingSeries(horizonBars));
  for (const update of updates) {
    const { index, ids, values } = update;
    forward.advanceTo(index);
    const ranks = rankValues(values);
    const returns = horizons
      .map((bars) => forward.read(ids, index, bars))
      .filter((column) => column !== undefined);
    study.add(index, ids, ranks, returns);
    sectors.add(update, returns);
    overlap.add(update, ranks, returns[main]);
    horizons.forEach((delay, at) => {
      const late = forward.read(ids, index + delay, horizonBars);
      if (late) delayed[at].add(index, rankIc(ranks, late));
    });
  }

  const forecastCount = sum(updates.map(({ ids }) => ids.length));
  const verdicts = study.rankIcs.map((series) => judge(series, barsPerYear));
  const toHistory = ({ indices, values }: OverlappingSeries): AlphaAnalysis["history"]["rankIc"] => ({
    dates: indices.map((index) => market.dates[index]),
    values,
  });
  return {
    name,
    horizonBars,
    ...verdicts[main],
    updates: updates.length,
    meanSymbols: finiteOrNull(forecastCount / updates.length),
    coverage: finiteOrNull(forecastCount / memberCount),
    horizons: study.summarise().map((figures, at) => ({
      ...figures,
      ...verdicts[at],
      years: splitByYear(study.rankIcs[at], figures, market),
    })),
    decay: [study.rankIcs[main], ...delayed].map((series, at) => {
      const { mean, error } = series.estimate();
      return {
        delayBars: horizons[at - 1] ?? 0,
        rankIc: finiteOrNull(mean),
        rankIcError: finiteOrNull(error),
      };
    }),
    ...sectors.summarise(),
    ...overlap.summarise(),
    history: { rankIc: toHistory(study.rankIcs[main]), spread: toHistory(study.spreads[main]) },
  };
}

function findNearest(horizons: readonly number[], bars: number): number {
  const distances = horizons.map((horizon) => Math.abs(Math.log(horizon / bars)));
  return Math.max(distances.indexOf(Math.min(...distances)), 0);
}

/** A year is too short to measure its own error, so it takes the whole period's, scaled to its length. */
function splitByYear(
  { indices, values }: OverlappingSeries,
  { rankIcError }: HorizonFigures,
  { dates }: Market,
): HorizonAnalysis["years"] {
  const byYear = new Map<number, number[]>();
  for (let at = 0; at < values.length; at++)
    append(byYear, Number(dates[indices[at]].slice(0, 4)), values[at]);
  return Array.from(byYear, ([year, own]) => ({
    year,
    rankIc: mean(own),
    rankIcError: rankIcError && rankIcError * Math.sqrt(values.length / own.length),
  }));
}
