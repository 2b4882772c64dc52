import { LEVEL, type SharpeDifference } from "../../analytics/significance/sharpe-difference.js";
import type { Comparison } from "../../research/compare.js";
import type { BacktestResult } from "../../research/result.js";
import { counted, formatNumber, formatPercent } from "../format.js";
import { mainColumns } from "../metric-columns.js";
import { comparisonNotes, inWords, untestedSentence } from "../wording.js";
import { listCurves } from "./curves.js";
import { metricTable } from "./metric-table.js";
import type { Block, Colour, RangeRow, Section } from "./page.js";

const MOST_NOTES = 5;

/** How a strategy can stand against some baselines, the bad news first. */
const FINDINGS: readonly [
  applies: (entry: SharpeDifference) => boolean,
  sentence: (baselines: string) => string,
][] = [
  [({ verdict }) => verdict === "worse", (names) => `It lost to ${names}, by more than luck would explain.`],
  [
    ({ verdict, difference }) => verdict === "unclear" && difference < -LEVEL,
    (names) => `It trailed ${names}, though that could be luck.`,
  ],
  [
    ({ verdict, difference }) => verdict === "unclear" && Math.abs(difference) <= LEVEL,
    (names) => `It was level with ${names}.`,
  ],
  [
    ({ verdict, difference }) => verdict === "unclear" && difference > LEVEL,
    (names) => `It led ${names}, though that could be luck.`,
  ],
  [({ verdict }) => verdict === "better", (names) => `It beat ${names}, by more than luck would explain.`],
];

export function notesBlocks(notes: readonly string[]): Block[] {
  return notes.length > 0 ? [{ kind: "notes", title: "What qualifies this result", notes }] : [];
}

function leadBlock(
  { portfolios, significance }: Comparison,
  { name, metrics, alphaSummaries }: BacktestResult,
): Block {
  const own = significance.filter(({ strategy }) => strategy === name);
  const describe = ({ baseline }: SharpeDifference): string => {
    const theirs = portfolios.find((portfolio) => portfolio.name === baseline)?.metrics;
    return `${baseline} (${formatPercent(theirs?.totalReturn)}, ${formatNumber(theirs?.sharpe)})`;
  };
  const findings = FINDINGS.flatMap(([applies, sentence]) =>
    own.some(applies) ? [sentence(inWords(own.filter(applies).map(describe)))] : [],
  );
  if (findings.length > 0) findings[0] = findings[0].replace("It", "By Sharpe ratio it");
  else if (portfolios.some(({ isBaseline }) => isBaseline)) findings.push(untestedSentence("It"));
  const silent = alphaSummaries.filter(({ views }) => views === 0).map((alpha) => alpha.name);
  if (silent.length > 0)
    findings.push(`The ${silent.length > 1 ? "alphas" : "alpha"} ${inWords(silent)} gave no views.`);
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

/** Where there are many notes, those that concern only baselines that have a result are folded away. */
function qualifyingBlocks(comparison: Comparison, moreNotes: readonly string[]): Block[] {
  const all = [...comparisonNotes(comparison), ...moreNotes];
  const minor = comparison.portfolios.filter(({ isBaseline, note }) => isBaseline && !note);
  const notes = all.filter((text) =>
    minor.some(({ name }) => text.startsWith(`${name}:`) || text.startsWith(`${name},`)),
  );
  if (all.length <= MOST_NOTES || notes.length === 0) return notesBlocks(all);
  const title = `${counted(notes.length, "note")} on the baselines`;
  return [
    ...notesBlocks(all.filter((text) => !notes.includes(text))),
    { kind: "notes", title, folded: true, notes },
  ];
}

export function verdictSection(comparison: Comparison, moreNotes: readonly string[] = []): Section {
  return {
    title: "Verdict",
    blocks: [
      ...comparison.portfolios
        .filter(({ isBaseline }) => !isBaseline)
        .map((each) => leadBlock(comparison, each)),
      metricTable("Net of costs", listCurves(comparison), mainColumns()),
      ...intervalBlocks(comparison),
      ...qualifyingBlocks(comparison, moreNotes),
    ],
  };
}
