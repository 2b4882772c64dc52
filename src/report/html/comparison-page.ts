import type { Comparison } from "../../research/compare.js";
import { counted } from "../format.js";
import { inWords, SIMULATED } from "../wording.js";
import { allocationSection } from "./allocation.js";
import { chartBlocks, nameCharts } from "./chart-blocks.js";
import { toDay } from "./compact.js";
import type { Block, Page, Section } from "./page.js";
import { equitySection, returnsSection } from "./performance.js";
import { profitSection } from "./profit.js";
import { describeConditions, repeatSection } from "./repeat.js";
import { riskSection } from "./risk.js";
import { packSymbols } from "./symbol-records.js";
import { tradingSection } from "./trading.js";
import { verdictSection } from "./verdict.js";
import { viewsSection } from "./views.js";

/** Every portfolio's curves, and the first one's decisions. `models` are the blocks of its alphas' charts. */
export function detailSections(comparison: Comparison, models: readonly Block[]): Section[] {
  const [strategy] = comparison.portfolios;
  const days = comparison.dates.map(toDay);
  return [
    equitySection(comparison, days),
    returnsSection(comparison, days),
    viewsSection(comparison),
    { title: "What the models saw", blocks: models },
    allocationSection(strategy),
    profitSection(strategy),
    riskSection(comparison),
    tradingSection(comparison, days),
  ];
}

export function comparisonPage(comparison: Comparison, command?: string): Page {
  const { portfolios, dates, simulated, conditions } = comparison;
  const [{ name, parameters, charts }] = portfolios;
  const names = portfolios.filter(({ isBaseline }) => !isBaseline).map((strategy) => strategy.name);
  const whose = names.length > 1 ? `. The views, holdings and trades are those of ${name}.` : "";
  return {
    title: inWords(names),
    subtitle: `Backtest from ${dates[0]} to ${dates.at(-1)}, ${counted(dates.length, "trading day")}${whose}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(comparison),
      ...detailSections(comparison, chartBlocks(nameCharts(charts))),
      repeatSection({ ...describeConditions(conditions), parameters, command }),
    ],
    symbols: packSymbols(portfolios[0]),
  };
}
