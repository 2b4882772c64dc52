import type { Chart } from "../../core/chart.js";
import type { Evaluation } from "../../learn/text/evaluation.js";
import { SENTIMENTS } from "../../learn/text/labels.js";
import { formatNumber } from "../../report/format.js";
import type { ReportTable } from "../../report/html/page.js";
import { formatReportTable, formatTable } from "../../report/table.js";

interface NamedEvaluation extends Evaluation {
  readonly name: string;
}

export function scoreTable(models: readonly NamedEvaluation[]): ReportTable {
  return {
    header: ["model", "accuracy", "macro-F1", ...SENTIMENTS.map((sentiment) => `F1 ${sentiment}`)],
    rows: models.map(({ name, accuracy, macroF1, f1 }) => [
      name,
      ...[accuracy, macroF1, ...SENTIMENTS.map((sentiment) => f1[sentiment])].map((figure) =>
        formatNumber(figure, 4),
      ),
    ]),
  };
}

export function formatEvaluations(models: readonly NamedEvaluation[]): string {
  const confusions = models.map(({ name, confusion }) =>
    formatTable(
      [`${name} said`, ...SENTIMENTS],
      confusion.map((counts, label) => [`labelled ${SENTIMENTS[label]}`, ...counts.map(String)]),
    ),
  );
  return [formatReportTable(scoreTable(models)), ...confusions].join("\n\n");
}

export function confusionChart({ name, confusion }: NamedEvaluation): Chart {
  return {
    kind: "heat-map",
    title: `Confusion matrix: ${name}`,
    caption: "Texts by their label (rows) and the model's likeliest class (columns).",
    rows: SENTIMENTS,
    columns: SENTIMENTS,
    values: confusion,
  };
}
