import type { Comparison } from "../../research/compare.js";
import type { BacktestResult } from "../../research/result.js";
import { counted } from "../format.js";
import { SIMULATED } from "../wording.js";
import { allocationSection } from "./allocation.js";
import { chartBlocks } from "./chart-blocks.js";
import { toDay } from "./compact.js";
import type { Page, Section } from "./page.js";
import { equitySection, returnsSection } from "./performance.js";
import { buildRecipe, repeatSection } from "./repeat.js";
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
export function detailSections(comparison: Comparison): Section[] {
  const [strategy] = comparison.portfolios;
  const days = comparison.dates.map(toDay);
  return [
    equitySection(comparison, days),
    returnsSection(comparison, days),
    viewsSection(strategy.attributions),
    modelsSection(strategy),
    allocationSection(strategy, comparison.conditions.market),
    tradingSection(comparison, days),
  ];
}

export function comparisonPage(comparison: Comparison, command?: string): Page {
  const { portfolios, dates, simulated, conditions } = comparison;
  const [{ name, parameters }] = portfolios;
  return {
    title: name,
    subtitle: `Backtest from ${dates[0]} to ${dates.at(-1)}, ${counted(dates.length, "trading day")}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(comparison),
      ...detailSections(comparison),
      repeatSection({ ...buildRecipe(conditions), parameters, command }),
    ],
  };
}
