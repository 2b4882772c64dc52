import { InputError } from "../../math/errors.js";
import type { Comparison } from "../../research/compare.js";
import type { BacktestResult } from "../../research/result.js";
import { SIMULATED } from "../comparison-table.js";
import { formatNumber } from "../format.js";
import { allocationSection } from "./allocation.js";
import { chartBlocks } from "./chart-blocks.js";
import { dayOf } from "./compact.js";
import type { Page, Section } from "./page.js";
import { equitySection, returnsSection } from "./performance.js";
import { repeatSection } from "./repeat.js";
import { contextOf, type ReportOptions, type RunContext, recipeOf } from "./run-context.js";
import { tradingSection } from "./trading.js";
import { verdictSection } from "./verdict.js";
import { viewsSection } from "./views.js";

function modelsSection({ charts }: BacktestResult): Section {
  const all = charts.flatMap(({ alpha, charts: own }) =>
    own.map((chart) => ({ ...chart, title: `${alpha}: ${chart.title}` })),
  );
  return { title: "What the models saw", blocks: chartBlocks(all) };
}

/** Every portfolio's curves, and the first one's decisions. */
export function detailSections(comparison: Comparison, context: RunContext): Section[] {
  const [strategy] = comparison.portfolios;
  const days = comparison.dates.map(dayOf);
  const { dates } = context.market;
  if (dates[dates.indexOf(comparison.dates[0]) + days.length - 1] !== comparison.dates.at(-1)) {
    throw new InputError(
      "The report was given another market than the run's. Pass it the run's own options.",
    );
  }
  return [
    equitySection(comparison, days),
    returnsSection(comparison, days, context),
    viewsSection(strategy.attributions),
    modelsSection(strategy),
    allocationSection(strategy, context.market),
    tradingSection(comparison, days),
  ];
}

export function comparisonPage(comparison: Comparison, options: ReportOptions): Page {
  const context = contextOf(options);
  const { portfolios, dates, simulated } = comparison;
  const [{ name, parameters }] = portfolios;
  return {
    title: name,
    subtitle: `Backtest from ${dates[0]} to ${dates.at(-1)}, ${formatNumber(dates.length, 0)} trading day${dates.length === 1 ? "" : "s"}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(comparison),
      ...detailSections(comparison, context),
      repeatSection({ ...recipeOf(context), parameters }),
    ],
  };
}
