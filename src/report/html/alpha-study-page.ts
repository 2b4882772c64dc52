import type { AlphaAnalysis } from "../../analytics/alphas/analyse-alpha.js";
import type { Chart } from "../../core/chart.js";
import { notesUpTo } from "../../data/delistings.js";
import type { AlphaStudy } from "../../research/analyse-alphas.js";
import {
  describeCoverage,
  tabulateHorizons,
  tabulateOverlap,
  tabulateSectors,
} from "../alpha-study-tables.js";
import { counted } from "../format.js";
import { SIMULATED } from "../wording.js";
import { chartBlocks } from "./chart-blocks.js";
import type { Block, Page, ReportTable, Section } from "./page.js";
import { repeatSection } from "./repeat.js";
import { notesBlocks } from "./verdict.js";

const toBlock = (table: ReportTable): Block => ({ ...table, kind: "table" });

export function alphaStudyPage(study: AlphaStudy, command: string | undefined): Page {
  const { name, from, to, market, seed, parameters, alphas } = study;
  const verdicts = alphas.map(({ name, verdict }): Block => ({ kind: "lead", text: `${name}: ${verdict}` }));
  const overlap = alphas.length > 1 ? [toBlock({ ...tabulateOverlap(alphas), title: "What each adds" })] : [];
  return {
    title: `The alphas of ${name}`,
    subtitle: `${from} to ${to}, before costs and with no portfolio`,
    warning: market.simulated ? SIMULATED : undefined,
    sections: [
      { title: "Verdict", blocks: [...verdicts, ...overlap, ...notesBlocks(notesUpTo(market, to))] },
      ...alphas.filter(({ horizons }) => horizons[0].updates > 0).map(describeAlpha),
      repeatSection({ command, market, seed, parameters }),
    ],
  };
}

function describeAlpha(alpha: AlphaAnalysis): Section {
  const sectors = tabulateSectors(alpha).map((table) => ({ ...table, title: "Within each sector" }));
  const tables = [{ ...tabulateHorizons(alpha), title: describeCoverage(alpha) }, ...sectors].map(toBlock);
  return { title: alpha.name, blocks: [tables[0], ...chartBlocks(listCharts(alpha)), ...tables.slice(1)] };
}

function listCharts({ horizons, horizonBars, decay, history }: AlphaAnalysis): Chart[] {
  const span = counted(horizonBars, "bar");
  const main = horizons.find(({ bars }) => bars === horizonBars) ?? horizons[0];
  const years = horizons[0].years.map(({ year }) => year);
  const drawBars = (
    labelled: (readonly [string, number | null])[],
  ): { kind: "bars"; labels: string[]; values: number[] } => {
    const known = labelled.filter((entry): entry is [string, number] => entry[1] !== null);
    return { kind: "bars", labels: known.map(([label]) => label), values: known.map(([, value]) => value) };
  };
  const charts: Chart[] = [
    {
      ...drawBars(
        main.quantileReturns.map((value, at) => [
          `Q${at + 1}`,
          value === null ? null : value - (main.meanReturn ?? 0),
        ]),
      ),
      title: `Return by quantile, over ${span}`,
      caption: "Less the mean of all symbols. An alpha with skill rises from Q1 on.",
      unit: "percent",
    },
    {
      ...drawBars(decay.map(({ delayBars, rankIc }) => [`${counted(delayBars, "bar")} late`, rankIc])),
      title: "Decay",
      caption: `The rank IC over ${span}, when the forecasts are traded late.`,
      unit: "percent",
    },
    {
      kind: "lines",
      title: "How the rank IC built up",
      caption:
        "The updates' rank ICs, added up and divided by their final number. Lasting skill is a steady climb.",
      unit: "percent",
      dates: history.rankIc.dates,
      lines: [{ name: "rank IC", values: accumulate(history.rankIc.values) }],
    },
    {
      kind: "lines",
      title: "How the spread built up",
      caption: `The same for the top quantile's return less the bottom's, over ${span}.`,
      unit: "percent",
      dates: history.spread.dates,
      lines: [{ name: "spread", values: accumulate(history.spread.values) }],
    },
    {
      kind: "heat-map",
      title: "Rank IC by year and horizon",
      unit: "percent",
      centre: 0,
      rows: horizons.map(({ bars }) => counted(bars, "bar")),
      columns: years.map(String),
      values: horizons.map((horizon) =>
        years.map((year) => horizon.years.find((entry) => entry.year === year)?.rankIc ?? null),
      ),
    },
  ];
  return charts.filter((chart) =>
    chart.kind === "lines" ? chart.dates.length > 1 : chart.kind !== "bars" || chart.values.length > 0,
  );
}

function accumulate(values: readonly number[]): number[] {
  let total = 0;
  return values.map((value) => {
    total += value / values.length;
    return total;
  });
}
