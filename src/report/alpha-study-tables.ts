import type { AlphaAnalysis } from "../analytics/alphas/analyse-alpha.js";
import type { HorizonFigures } from "../analytics/alphas/study.js";
import { notesUpTo } from "../data/delistings.js";
import type { AlphaStudy } from "../research/analyse-alphas.js";
import { counted, formatNumber, formatPercent } from "./format.js";
import type { ReportTable } from "./html/page.js";
import { formatReportTable, printable } from "./table.js";

type Figure = number | null;

const LEGEND =
  "Returns are over the horizon, from the next open. Q1 has the lowest forecasts, and ± is one standard error.";

const formatIc = (value: Figure): string => formatNumber(value, 3);

function withError(value: Figure, error: Figure, format = formatIc): string {
  return value === null || error === null ? format(value) : `${format(value)} ± ${format(error)}`;
}

const formatReturn = (value: Figure): string => formatPercent(value, 2);

function describeStudy({ name, from, to, market }: AlphaStudy): string {
  return `The alphas of ${name}, ${from} to ${to}${market.simulated ? ", on simulated data" : ""}`;
}

export function describeCoverage({ updates, meanSymbols, coverage }: AlphaAnalysis): string {
  return `${counted(updates, "update")}, with forecasts for ${formatNumber(meanSymbols, 0)} symbols on average (${formatPercent(coverage, 0)} of the universe).`;
}

/** What `--json` prints, and `summary.json` holds. */
export function summariseStudy({ market, alphas, ...rest }: AlphaStudy): object {
  const figures = alphas.map(({ history: _, ...alpha }) => alpha);
  return { ...rest, simulated: market.simulated, alphas: figures, notes: notesUpTo(market, rest.to) };
}

/** The quantiles' columns are left out where the rows are many. */
function tabulateFigures(
  corner: string,
  rows: readonly (readonly [string, HorizonFigures])[],
  showsQuantiles: boolean,
): ReportTable {
  const quantiles = ({ quantileReturns }: HorizonFigures): readonly Figure[] =>
    showsQuantiles ? quantileReturns : [];
  return {
    deciding: ["rank IC", "spread"],
    header: [
      corner,
      "rank IC",
      ...quantiles(rows[0][1]).map((_, at) => `Q${at + 1}`),
      "spread",
      "turnover",
      "break-even",
    ],
    rows: rows.map(([label, figures]) => [
      label,
      withError(figures.rankIc, figures.rankIcError),
      ...quantiles(figures).map(formatReturn),
      withError(figures.spread, figures.spreadError, formatReturn),
      formatPercent(figures.turnover, 0),
      figures.breakEvenBps === null
        ? "n/a"
        : figures.breakEvenBps > 0
          ? `${formatNumber(figures.breakEvenBps, 1)} bp`
          : "none",
    ]),
  };
}

export function tabulateHorizons({ horizons, sectorNeutral }: AlphaAnalysis): ReportTable {
  const label = (suffix: string) => (figures: HorizonFigures) =>
    [counted(figures.bars, "bar") + suffix, figures] as const;
  const rows = [...horizons.map(label("")), ...sectorNeutral.map(label(", sector-neutral"))];
  return {
    ...tabulateFigures("horizon", rows, true),
    caption: `${LEGEND} Break-even is the cost of trading that would use up the spread.`,
  };
}

export function tabulateSectors({ sectors, horizonBars }: AlphaAnalysis): ReportTable[] {
  const rows = sectors.flatMap(({ sector, horizons }) =>
    horizons.filter(({ bars }) => bars === horizonBars).map((figures) => [sector, figures] as const),
  );
  return rows.length === 0 ? [] : [tabulateFigures(`sector, ${counted(horizonBars, "bar")}`, rows, false)];
}

function tabulateYears({ horizons }: AlphaAnalysis): ReportTable {
  return {
    header: ["rank IC by year", ...horizons.map(({ bars }) => counted(bars, "bar"))],
    rows: horizons[0].years.map(({ year }) => [
      String(year),
      ...horizons.map(({ years }) => formatIc(years.find((entry) => entry.year === year)?.rankIc ?? null)),
    ]),
  };
}

function tabulateDecay({ decay, horizonBars }: AlphaAnalysis): ReportTable {
  return {
    header: ["traded late by", ...decay.map(({ delayBars }) => counted(delayBars, "bar"))],
    rows: [[`rank IC over ${counted(horizonBars, "bar")}`, ...decay.map(({ rankIc }) => formatIc(rankIc))]],
  };
}

export function tabulateOverlap(alphas: readonly AlphaAnalysis[]): ReportTable {
  return {
    caption:
      "The rank correlations of the alphas' forecasts, and the rank IC of what each says that the others do not.",
    header: ["correlation", ...alphas.map(({ name }) => name), "rank IC added"],
    rows: alphas.map((alpha) => [
      alpha.name,
      ...alphas.map(({ name }) => (name === alpha.name ? "" : formatNumber(alpha.correlations[name]))),
      withError(alpha.addedRankIc, alpha.addedRankIcError),
    ]),
  };
}

/** What `credence alpha` prints. */
export function formatStudy(study: AlphaStudy): string {
  const { alphas } = study;
  const details = alphas.flatMap((alpha) => [
    printable(`${alpha.name}: ${describeCoverage(alpha)}`),
    ...(alpha.horizons[0].updates === 0
      ? []
      : [tabulateHorizons(alpha), tabulateDecay(alpha), tabulateYears(alpha), ...tabulateSectors(alpha)].map(
          formatReportTable,
        )),
  ]);
  const overlap = alphas.length > 1 ? [formatReportTable(tabulateOverlap(alphas))] : [];
  const verdicts = alphas.map(({ name, verdict }) => printable(`${name}: ${verdict}`)).join("\n");
  return [`${printable(describeStudy(study))}\n${LEGEND}`, ...details, ...overlap, verdicts].join("\n\n");
}
