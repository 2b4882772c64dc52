import type { ExplainedRebalance } from "../../engine/strategy/attribution.js";
import { sum } from "../../math/statistics.js";
import type { Comparison } from "../../research/compare.js";
import type { BacktestResult } from "../../research/result.js";
import { ALPHA_HEADER, againstMarketSentences, alphaRow } from "../alpha-table.js";
import { PLANTED } from "../wording.js";
import { rounded, toDay } from "./compact.js";
import type { Block, Colour, Plot, Section } from "./page.js";
import { rebalancesBlock } from "./rebalances.js";

const ALPHAS_CAPTION =
  "Rank IC is the correlation between an alpha's order of the symbols and their next returns. " +
  "Its say is the share of its estimated skill that it was trusted with.";

function alphaTable({ alphaSummaries, simulated }: BacktestResult): Block {
  return {
    kind: "table",
    title: "Each alpha",
    caption: simulated ? `${ALPHAS_CAPTION} ${PLANTED}` : ALPHAS_CAPTION,
    header: ALPHA_HEADER,
    rows: alphaSummaries.map(alphaRow),
    colours: [...alphaSummaries.keys()],
  };
}

type Line = readonly [
  name: string,
  colour: Colour,
  read: (rebalance: ExplainedRebalance) => number | null | undefined,
];

/** Each figure holds from its rebalance to the next, or to the end of the run. */
function stepPlot(
  { attributions, dates }: BacktestResult,
  title: string,
  caption: string,
  lines: readonly Line[],
): Plot {
  const [last, end] = [attributions[attributions.length - 1], dates[dates.length - 1]];
  const inForce = last.date < end ? [...attributions, { ...last, date: end }] : attributions;
  return {
    ...{
      kind: "plot",
      style: "lines",
      steps: true,
      half: true,
      title,
      caption,
      xUnit: "day",
      unit: "percent",
    },
    x: inForce.map(({ date }) => toDay(date)),
    series: lines.map(([name, colour, read]) => ({
      name,
      colour,
      values: rounded(
        inForce.map((rebalance) => read(rebalance) ?? null),
        6,
      ),
    })),
  };
}

/** A line for each alpha that gave views. */
function alphaLines(
  { alphaSummaries }: BacktestResult,
  key: "confidence" | "riskConfidence" | "skillProbability" | "hitRate" | "exposure",
): Line[] {
  return alphaSummaries.flatMap(({ name, views }, colour): Line[] =>
    views > 0 ? [[name, colour, ({ alphas }) => alphas.find((alpha) => alpha.name === name)?.[key]]] : [],
  );
}

function recordPlots(result: BacktestResult): Plot[] {
  if (!result.alphaSummaries.some(({ views }) => views > 0)) return [];
  const plot = (key: Parameters<typeof alphaLines>[1], title: string, caption: string): Plot =>
    stepPlot(result, title, caption, alphaLines(result, key));
  const lesser = [
    plot(
      "hitRate",
      "Hit rate",
      "The share of its past forecasts on the right side of the prior. Chance is 50%.",
    ),
  ];
  if (result.attributions.some(({ alphas }) => alphas.some(({ riskConfidence }) => riskConfidence > 0))) {
    lesser.push(
      plot(
        "riskConfidence",
        "Say on risk",
        "How far its forecasts of volatility count beside the risk model's.",
      ),
    );
  }
  return [
    plot(
      "confidence",
      "Confidence",
      "The say that each alpha had on returns. At 0% its forecasts of them move nothing.",
    ),
    plot("skillProbability", "Probability of skill", "Judged from its record up to each day."),
    ...lesser.map((each) => ({ ...each, half: false, folded: true })),
  ];
}

/** Where the portfolio's size may vary: how large it was, and who made it so. */
function exposurePlots(result: BacktestResult): Plot[] {
  if (!result.attributions.some(({ exposure }) => exposure)) return [];
  const size = stepPlot(result, "Exposure", "The sum of the target weights. The rest is cash.", [
    ["target", "ink", ({ targets }) => sum(targets)],
    ["without the alphas", "grey", ({ exposure }) => exposure?.withoutViews],
  ]);
  const rest = ({ targets, exposure, alphas }: ExplainedRebalance): number | undefined =>
    exposure && sum(targets) - exposure.withoutViews - sum(alphas.map((alpha) => alpha.exposure));
  const parts: Line[] = [...alphaLines(result, "exposure"), ["costs, limits and risk models", "grey", rest]];
  const caption = "What each alpha added, by its views on the market's return and risk.";
  return [size, stepPlot(result, "What moved the exposure", caption, parts)];
}

/** How each alpha did. With Black-Litterman, also its say over time, and any one rebalance from market to weight. */
export function viewsSection(comparison: Comparison): Section {
  const [strategy] = comparison.portfolios;
  const { name, alphas, attributions } = strategy;
  const blocks: Block[] = [];
  if (alphas.length > 0) {
    blocks.push(
      ...againstMarketSentences(name, comparison).map((text): Block => ({ kind: "lead", text })),
      alphaTable(strategy),
    );
  }
  if (attributions.length > 0)
    blocks.push(...recordPlots(strategy), ...exposurePlots(strategy), rebalancesBlock(attributions));
  return { title: "Views", blocks };
}
