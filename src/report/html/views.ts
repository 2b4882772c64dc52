import type { Comparison } from "../../research/compare.js";
import type { BacktestResult } from "../../research/result.js";
import { ALPHA_HEADER, againstMarketSentences, alphaRow } from "../alpha-table.js";
import { PLANTED } from "../wording.js";
import { rounded, toDay } from "./compact.js";
import type { Block, Plot, Section } from "./page.js";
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

/** Each figure holds from its rebalance to the next, or to the end of the run. */
function recordPlots({ attributions, alphaSummaries, dates }: BacktestResult): Plot[] {
  const heard = alphaSummaries.flatMap(({ name, views }, colour) => (views > 0 ? [{ name, colour }] : []));
  if (heard.length === 0) return [];
  const [last, end] = [attributions[attributions.length - 1], dates[dates.length - 1]];
  const inForce = last.date < end ? [...attributions, { ...last, date: end }] : attributions;
  const x = inForce.map(({ date }) => toDay(date));
  const plot = (
    key: "confidence" | "skillProbability" | "hitRate",
    title: string,
    caption: string,
  ): Plot => ({
    ...{ kind: "plot", style: "lines", steps: true, title, caption, x, xUnit: "day", unit: "percent" },
    series: heard.map(({ name, colour }) => {
      const values = inForce.map(({ alphas }) => alphas.find((alpha) => alpha.name === name)?.[key] ?? null);
      return { name, colour, values: rounded(values, 6) };
    }),
  });
  const hitRate = "The share of its past forecasts on the right side of the prior. Chance is 50%.";
  return [
    {
      ...plot("confidence", "Confidence", "The say that each alpha had. At 0% its views move nothing."),
      half: true,
    },
    {
      ...plot("skillProbability", "Probability of skill", "Judged from its record up to each day."),
      half: true,
    },
    { ...plot("hitRate", "Hit rate", hitRate), folded: true },
  ];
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
  if (attributions.length > 0) blocks.push(...recordPlots(strategy), rebalancesBlock(attributions));
  return { title: "Views", blocks };
}
