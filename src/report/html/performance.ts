import { periodReturns, rollingMoments } from "../../analytics/curve-statistics.js";
import { findDrawdowns, underwater } from "../../analytics/drawdowns.js";
import { excessReturns, simpleReturns } from "../../analytics/metrics.js";
import type { Comparison } from "../../research/compare.js";
import { formatNumber, formatPercent } from "../format.js";
import { metricColumns } from "../metric-columns.js";
import { rounded, toDay } from "./compact.js";
import { type Curve, listCurves, portfolioSeries, toSeries } from "./curves.js";
import { metricTable } from "./metric-table.js";
import type { Block, HeatMap, Plot, Section } from "./page.js";

const WORST_DRAWDOWNS = 5;
const FURTHER_COLUMNS = metricColumns(
  "annualReturn",
  "sortino",
  "calmar",
  "maxDrawdownBars",
  "averageNetValue",
  "meanCash",
  "meanExposure",
  "effectiveAssets",
  "allocationStability",
  "costsPaid",
);
const BENCHMARK_COLUMNS = metricColumns("alpha", "beta", "trackingError", "informationRatio");
const FURTHER_CAPTION =
  "Drawdown days are the trading days of the deepest drawdown. Effective assets is the number of equal holdings that " +
  "would be as concentrated, and stability the share of the targets kept from one rebalance to the next.";
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

function drawnCurves(comparison: Comparison): Curve[] {
  return listCurves(comparison).filter(({ equity }) => equity.length > 0);
}

function worstDrawdowns({ name, equity }: Curve, dates: readonly string[]): Block[] {
  const worst = findDrawdowns(equity).slice(0, WORST_DRAWDOWNS);
  const links = worst.map(({ peak, recovery = equity.length - 1 }) => ({
    zoom: [toDay(dates[peak]), toDay(dates[recovery])] as const,
  }));
  const rows = worst.map(({ peak, trough, recovery, depth, bars }) => [
    dates[peak],
    dates[trough],
    recovery === undefined ? "not yet" : dates[recovery],
    formatPercent(depth),
    formatNumber(trough - peak, 0),
    formatNumber(bars, 0),
  ]);
  const header = ["Peak", "Trough", "Recovered", "Depth", "Days falling", "Days under water"];
  const caption = "Choose one to zoom the charts to it. The days are trading days.";
  return rows.length > 0
    ? [
        {
          kind: "table",
          title: `Worst drawdowns of ${name}`,
          caption,
          header,
          rows,
          links,
          deciding: ["Depth", "Days under water"],
          textColumns: 3,
        },
      ]
    : [];
}

/** The accounts themselves, where cash was paid in or out. */
function accountPlot({ portfolios }: Comparison, days: readonly number[]): Plot {
  const [{ equity, deposits, metrics }] = portfolios;
  let total = equity[0] - deposits[0];
  const paidIn = deposits.map((paid) => {
    total += paid;
    return total;
  });
  const accounts = portfolioSeries(portfolios, (result) => rounded(result.equity, 0));
  return {
    ...{ kind: "plot", style: "lines", x: days, xUnit: "day", unit: "whole", title: "Value at the close" },
    caption: `With contributions and withdrawals, which the returns leave out. The money-weighted return was ${formatPercent(metrics.moneyWeightedReturn)} a year.`,
    series: [...accounts, { name: "paid in, net", colour: "grey", values: rounded(paidIn, 0) }],
  };
}

export function equitySection(comparison: Comparison, days: readonly number[]): Section {
  const curves = drawnCurves(comparison);
  const hasFlows = comparison.portfolios[0].deposits.some(Boolean);
  const isSmall = curves[0].equity[0] < 1000;
  const plot = { kind: "plot", x: days, xUnit: "day" } as const;
  const equity: Plot = {
    ...plot,
    style: "lines",
    main: true,
    title: hasFlows ? "Growth of the initial cash" : "Value at the close",
    caption:
      "Drag, pinch or press + on any chart to zoom them all, and double-click to go back. Click a name to hide its line.",
    unit: isSmall ? "number" : "whole",
    series: curves.map((curve) => toSeries(curve, rounded(curve.equity, isSmall ? 4 : 0))),
  };
  const drawdown: Plot = {
    ...plot,
    style: "area",
    title: "Drawdown",
    unit: "percent",
    series: curves.map((curve) => toSeries(curve, rounded(underwater(curve.equity), 5))),
  };
  return {
    title: "Equity",
    blocks: [
      equity,
      ...(hasFlows ? [accountPlot(comparison, days)] : []),
      drawdown,
      ...worstDrawdowns(curves[0], comparison.dates),
    ],
  };
}

function calendarBlocks(curves: readonly Curve[], dates: readonly string[]): Block[] {
  const yearly = curves.map(({ equity }) => periodReturns(dates, equity, "YYYY".length));
  const years = [...new Set(yearly.flatMap((returns) => [...returns.keys()]))];
  if (years.length === 0) return [];
  const map = { kind: "heat-map", unit: "percent", centre: 0 } as const;
  const byYear: HeatMap = {
    ...map,
    title: "Yearly returns",
    caption: `The first year counts from ${dates[0]}, and the last to ${dates.at(-1)}.`,
    rows: curves.map(({ name }) => name),
    columns: years,
    values: yearly.map((returns) => years.map((year) => returns.get(year) ?? null)),
  };
  const byMonth = curves.map(({ name, equity }): HeatMap => {
    const returns = periodReturns(dates, equity, "YYYY-MM".length);
    const values = years.map((year) =>
      MONTHS.map((_, month) => returns.get(`${year}-${String(month + 1).padStart(2, "0")}`) ?? null),
    );
    return { ...map, title: name, rows: years, columns: MONTHS, values };
  });
  return [byYear, { kind: "tabs", title: "Monthly returns", folded: true, tabs: byMonth }];
}

/** Over a year, or a quarter where the run is shorter than two years. */
function rollingPlots(curves: readonly Curve[], days: readonly number[], { portfolios }: Comparison): Plot[] {
  const { barsPerYear, riskFreeRates: rates } = portfolios.reduce((a, b) =>
    b.dates.length > a.dates.length ? b : a,
  );
  const windowBars = Math.max(Math.ceil(days.length > 2 * barsPerYear ? barsPerYear : barsPerYear / 4), 2);
  if (days.length <= windowBars + 1) return [];
  const root = Math.sqrt(barsPerYear);
  const caption = `Over the last ${windowBars} trading days, annualised.`;
  const plot = { kind: "plot", style: "lines", half: true, caption, x: days, xUnit: "day" } as const;
  const sharpes = curves.map((curve) => {
    const excess = excessReturns(simpleReturns(curve.equity), rates, barsPerYear);
    const { means, deviations } = rollingMoments(excess, windowBars);
    return toSeries(
      curve,
      rounded(
        means.map((mean, i) => (root * mean) / deviations[i]),
        2,
      ),
    );
  });
  const volatilities = curves.map((curve) => {
    const { deviations } = rollingMoments(simpleReturns(curve.equity), windowBars);
    return toSeries(
      curve,
      rounded(
        deviations.map((deviation) => root * deviation),
        4,
      ),
    );
  });
  return [
    { ...plot, title: "Rolling Sharpe ratio", unit: "number", series: sharpes },
    { ...plot, title: "Rolling volatility", unit: "percent", series: volatilities },
  ];
}

export function returnsSection(comparison: Comparison, days: readonly number[]): Section {
  const { conditions } = comparison;
  const curves = drawnCurves(comparison);
  return {
    title: "Returns",
    blocks: [
      ...calendarBlocks(curves, comparison.dates),
      ...rollingPlots(curves, days, comparison),
      { ...metricTable("More figures", curves, FURTHER_COLUMNS), caption: FURTHER_CAPTION, folded: true },
      ...(conditions.benchmark === undefined
        ? []
        : [
            metricTable(
              `Against ${conditions.benchmark}`,
              curves.filter(({ metrics }) => "beta" in metrics),
              BENCHMARK_COLUMNS,
            ),
          ]),
    ],
  };
}
