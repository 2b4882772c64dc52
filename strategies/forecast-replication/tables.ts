import type { Metrics } from "credence";
import { HOLDING_BARS, type Outcome } from "./experiment.js";
import { MODELS } from "./strategy.js";

type Costs = "free" | "costed";

const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;
const plain = (value: number): string => value.toFixed(2);
const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

function row(model: string, outcomes: readonly Outcome[], costs: Costs): string {
  const values = (metric: keyof Metrics): number[] =>
    outcomes.map((outcome) => outcome[costs][metric] ?? Number.NaN);
  const mean = (metric: keyof Metrics): number => values(metric).reduce((a, b) => a + b) / outcomes.length;
  const [lowest, highest] = [Math.min(...values("sharpe")), Math.max(...values("sharpe"))].map(plain);
  return line([
    model,
    percent(mean("maxDrawdown")),
    percent(mean("volatility")),
    percent(mean("annualReturn")),
    plain(mean("sharpe")),
    lowest === highest ? "" : `${lowest} to ${highest}`,
    mean("averageNetValue").toFixed(3),
  ]);
}

/** In Markdown: the means over the seeds, for each holding period, without costs and with them. */
export function formatTables(outcomes: readonly Outcome[]): string {
  const models = new Set([...MODELS, ...outcomes.map(({ model }) => model)]);
  const header = [
    "model",
    "drawdown",
    "volatility",
    "annual return",
    "Sharpe",
    "over the seeds",
    "average net value",
  ];
  const table = (holdingBars: number, costs: Costs): string => {
    const held = outcomes.filter((outcome) => outcome.holdingBars === holdingBars);
    return [
      `### Held ${holdingBars} days, ${costs === "free" ? "without" : "with"} costs\n`,
      line(header),
      line(header.map((_, column) => (column === 0 ? "---" : "--:"))),
      ...Array.from(models, (model) =>
        row(
          model,
          held.filter((outcome) => outcome.model === model),
          costs,
        ),
      ),
    ].join("\n");
  };
  return HOLDING_BARS.flatMap((bars) => [table(bars, "free"), table(bars, "costed")]).join("\n\n");
}
