import type { RiskShare } from "../../analytics/risk-shares.js";
import type { Comparison } from "../../research/compare.js";
import type { FactorAttribution } from "../../research/factors.js";
import type { BacktestResult } from "../../research/result.js";
import { factorHeader, factorRows, factorSentence } from "../factor-table.js";
import { formatPercent } from "../format.js";
import { metricColumns } from "../metric-columns.js";
import { rounded, toDay } from "./compact.js";
import { listCurves } from "./curves.js";
import { metricTable } from "./metric-table.js";
import type { Block, Section, Table } from "./page.js";

const SHARES_CAPTION =
  "Means over the month ends. The shares of the variance add up to 100%, and a hedge's is negative.";

function riskLead({ risk: { symbols, predictedVolatility, realisedVolatility } }: BacktestResult): Block[] {
  if (predictedVolatility === null) return [];
  const [{ name, weight, share }] = symbols;
  const text =
    `The holdings' own past predicted a volatility of ${formatPercent(predictedVolatility)}, and ${formatPercent(realisedVolatility)} followed. ` +
    `${name} carried the most risk: ${formatPercent(share)} of it, with ${formatPercent(weight)} of the equity.`;
  return [{ kind: "lead", text }];
}

function forecastPlot({ risk: { months } }: BacktestResult): Block[] {
  if (months.length < 2) return [];
  const line = (name: "predicted" | "realised"): (number | null)[] =>
    rounded(
      months.map((month) => month[name]),
      4,
    );
  return [
    {
      ...{ kind: "plot", style: "lines", steps: true, folded: true, xUnit: "day", unit: "percent" },
      title: "Predicted and realised volatility",
      caption:
        "At each month's end with holdings: that of the holdings over the year before, and the portfolio's over the month after.",
      x: months.map(({ date }) => toDay(date)),
      series: [
        { name: "predicted", colour: 0, dots: true, values: line("predicted") },
        { name: "realised", colour: 1, dots: true, values: line("realised") },
      ],
    },
  ];
}

function shareTable(kind: "Symbol" | "Sector", shares: readonly RiskShare[]): Table[] {
  if (shares.length === 0) return [];
  return [
    {
      kind: "table",
      title: `Risk by ${kind.toLowerCase()}`,
      caption: SHARES_CAPTION,
      folded: true,
      header: [kind, "Share of risk", "Weight"],
      symbolColumn: kind === "Symbol" ? 0 : undefined,
      rows: shares.map(({ name, share, weight }) => [
        name,
        formatPercent(share, 2),
        formatPercent(weight, 2),
      ]),
    },
  ];
}

function factorBlocks(factors: FactorAttribution | undefined): Block[] {
  if (!factors?.portfolios.length) return [];
  const [{ name, alpha, loadings }] = factors.portfolios;
  return [
    {
      kind: "table",
      title: "Factors",
      caption: factorSentence(factors),
      header: factorHeader(factors),
      rows: factorRows(factors),
    },
    {
      kind: "bars",
      title: `Where the return of ${name} came from`,
      caption:
        "Each loading times its factor's mean return. With alpha, they add up to the mean excess return a year.",
      unit: "percent",
      labels: [...loadings.map((loading) => loading.name), "alpha"],
      values: [...loadings.map(({ contribution }) => contribution), alpha],
    },
  ];
}

export function riskSection(comparison: Comparison): Section {
  const [strategy] = comparison.portfolios;
  const tails: Table = {
    ...metricTable(
      "The worst days",
      listCurves(comparison),
      metricColumns("valueAtRisk", "expectedShortfall"),
    ),
    caption:
      "One day in twenty did worse than the value at risk. The expected shortfall is the mean of those days.",
    folded: true,
  };
  return {
    title: "Risk",
    blocks: [
      ...riskLead(strategy),
      ...factorBlocks(comparison.factors),
      ...forecastPlot(strategy),
      ...shareTable("Symbol", strategy.risk.symbols),
      ...shareTable("Sector", strategy.risk.sectors),
      tails,
    ],
  };
}
