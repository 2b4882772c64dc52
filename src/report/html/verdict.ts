import type { SharpeDifference } from "../../analytics/significance/sharpe-difference.js";
import type { Comparison } from "../../research/compare.js";
import { formatNumber, formatPercent } from "../format.js";
import { mainColumns } from "../metric-columns.js";
import { comparisonNotes, untestedSentence } from "../wording.js";
import { listCurves } from "./curves.js";
import { metricTable } from "./metric-table.js";
import type { Block, Colour, RangeRow, Section } from "./page.js";

const FINDINGS: Record<SharpeDifference["verdict"], (baselines: string) => string> = {
  better: (baselines) => `By Sharpe ratio it beat ${baselines}, by more than luck would explain.`,
  worse: (baselines) => `By Sharpe ratio it lost to ${baselines}, by more than luck would explain.`,
  unclear: (baselines) => `Its difference from ${baselines} could be luck.`,
};

export function notesBlocks(notes: readonly string[]): Block[] {
  return notes.length > 0 ? [{ kind: "notes", title: "What qualifies this result", notes }] : [];
}

export function inWords(names: readonly string[]): string {
  return [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" and ");
}

function leadBlock({ portfolios, significance }: Comparison): Block {
  const [{ name, metrics }] = portfolios;
  const own = significance.filter(({ strategy }) => strategy === name);
  const findings = Object.entries(FINDINGS).flatMap(([kind, sentence]) => {
    const baselines = own.filter(({ verdict }) => verdict === kind).map(({ baseline }) => baseline);
    return baselines.length > 0 ? [sentence(inWords(baselines))] : [];
  });
  if (own.length === 0 && portfolios.some(({ isBaseline }) => isBaseline)) {
    findings.push(untestedSentence("It"));
  }
  const result =
    `${name} returned ${formatPercent(metrics.totalReturn)} net of costs` +
    (metrics.sharpe === null ? "." : `, with a Sharpe ratio of ${formatNumber(metrics.sharpe)}.`);
  return { kind: "lead", text: [result, ...findings].join(" ") };
}

/** A bound next to zero gets a further digit, since its side decides the verdict. */
function formatBound(bound: number): string {
  return formatNumber(bound, Math.abs(bound) < 0.005 ? 3 : 2);
}

export function intervalRow(
  label: string,
  { difference, lower, upper, words }: SharpeDifference,
  colour: Colour,
): RangeRow {
  return {
    label,
    text: `${formatNumber(difference)} (${formatBound(lower)} to ${formatBound(upper)}). ${words}`,
    spans: [{ from: lower, to: upper, colour }],
    point: difference,
  };
}

export const INTERVAL_CAPTION = "With its 95% interval. An interval that crosses zero could be luck.";

function intervalBlocks({ portfolios, significance }: Comparison): Block[] {
  const names = portfolios.map(({ name }) => name);
  return names.flatMap((name): Block[] => {
    const rows = significance
      .filter(({ strategy }) => strategy === name)
      .map((entry) => intervalRow(entry.baseline, entry, names.indexOf(entry.baseline)));
    const title = `The Sharpe ratio of ${name} less each baseline's`;
    return rows.length > 0
      ? [{ kind: "ranges", axis: "number", title, caption: INTERVAL_CAPTION, rows }]
      : [];
  });
}

export function verdictSection(comparison: Comparison, moreNotes: readonly string[] = []): Section {
  return {
    title: "Verdict",
    blocks: [
      leadBlock(comparison),
      metricTable("Net of costs", listCurves(comparison), mainColumns()),
      ...intervalBlocks(comparison),
      ...notesBlocks([...comparisonNotes(comparison), ...moreNotes]),
    ],
  };
}
